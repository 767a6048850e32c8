package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"oarlock.dev/master/internal/api"
	"oarlock.dev/master/internal/tlsfiles"
)

// directory asks etcd where the masters are. It uses etcd's JSON gateway: gRPC would double the
// library, and run goroutines in the host's process whose panics nobody can catch.
type directory struct {
	urls []string
	name string
	http *http.Client
}

func newDirectory(options Options) (*directory, error) {
	secure, err := options.EtcdTLS.Config()
	if err != nil {
		return nil, err
	}
	d := &directory{name: options.Name, http: newHTTP(secure)}
	scheme := "https://"
	if options.EtcdTLS == (tlsfiles.Files{}) {
		scheme = "http://"
	}
	for _, endpoint := range options.Etcd {
		if !strings.Contains(endpoint, "://") {
			endpoint = scheme + endpoint
		}
		d.urls = append(d.urls, strings.TrimSuffix(endpoint, "/")+"/v3/kv/range")
	}
	return d, nil
}

// masters returns nothing if there are no endpoints.
func (d *directory) masters(ctx context.Context) (addresses []string, err error) {
	for _, url := range d.urls {
		if addresses, err = d.ask(ctx, url); err == nil {
			break
		}
	}
	return addresses, err
}

func (d *directory) ask(ctx context.Context, url string) ([]string, error) {
	prefix := api.MastersPrefix(d.name)
	// '0' is the character after '/'.
	body, _ := json.Marshal(map[string][]byte{"key": []byte(prefix + "/"), "range_end": []byte(prefix + "0")})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := d.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var found struct{ Kvs []struct{ Value []byte } }
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(&found) != nil {
		return nil, fmt.Errorf("%s answers %s, with no keys", url, response.Status)
	}
	if len(found.Kvs) == 0 {
		return nil, fmt.Errorf("no master named '%s' is running", d.name)
	}
	var addresses []string
	for _, pair := range found.Kvs {
		addresses = append(addresses, string(pair.Value))
	}
	return addresses, nil
}
