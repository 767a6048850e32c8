package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"oarlock.dev/master/internal/api"
)

const (
	dialTimeout    = 2 * time.Second
	attemptTimeout = 5 * time.Second
	retryPause     = 200 * time.Millisecond
	largestAnswer  = 64 << 20
)

// masters finds the leader among the addresses that it was given or has heard of.
type masters struct {
	options   Options
	scheme    string
	http      *http.Client
	directory *directory

	mutex sync.Mutex
	// leader answered last; empty before any has.
	leader string
	heard  []string
}

func newHTTP(secure *tls.Config) *http.Client {
	return &http.Client{
		Timeout:       attemptTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:     (&net.Dialer{Timeout: dialTimeout}).DialContext,
			TLSClientConfig: secure, MaxIdleConnsPerHost: 256, IdleConnTimeout: 30 * time.Second,
		},
	}
}

func newMasters(options Options) (m *masters, err error) {
	if len(options.Masters)+len(options.Etcd) == 0 {
		return nil, api.Refuse("neither a master nor etcd is named")
	}
	for _, address := range options.Masters {
		if parsed, err := url.Parse("//" + address); err != nil || parsed.Host != address || parsed.Port() == "" {
			return nil, api.Refuse("the master's address is '%s', but must be HOST:PORT", address)
		}
	}
	m = &masters{options: options, scheme: "http://"}
	var secure *tls.Config
	if options.TLS != nil {
		m.scheme = "https://"
		if secure, err = options.TLS.Config(); err != nil {
			return nil, err
		}
	}
	m.http = newHTTP(secure)
	m.directory, err = newDirectory(options)
	return m, err
}

// call repeats a request until a leader answers it. Every request may safely arrive twice.
func (m *masters) call(ctx context.Context, route string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	patience := time.Duration(m.options.PatienceMillis) * time.Millisecond
	for deadline := time.Now().Add(patience); ; {
		// Judged before the round, so that a process which wakes from a pause tries once more.
		isLast := time.Now().After(deadline)
		obstacles := map[string]error{}
		// Each answer may name further masters.
		for address := m.untried(obstacles); address != ""; address = m.untried(obstacles) {
			err := m.post(ctx, address, route, body, answer)
			if err == nil || errors.As(err, new(api.Refusal)) {
				return err
			}
			obstacles[address] = err
		}
		if listed, err := m.directory.masters(ctx); err != nil {
			obstacles["etcd"] = err
		} else if m.hear(listed) && !isLast {
			continue
		}
		if isLast {
			return fmt.Errorf("no master has answered for %v: %s", patience, describe(obstacles))
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(retryPause/2 + rand.N(retryPause)):
		}
	}
}

func describe(obstacles map[string]error) string {
	var lines []string
	for address, err := range obstacles {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		lines = append(lines, fmt.Sprintf("%s: %v", address, err))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func (m *masters) untried(tried map[string]error) string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, address := range slices.Concat([]string{m.leader}, m.heard, m.options.Masters) {
		if address != "" && tried[address] == nil {
			return address
		}
	}
	return ""
}

// hear notes the running masters, and says whether that was news.
func (m *masters) hear(addresses []string) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(addresses) == 0 || slices.Equal(addresses, m.heard) {
		return false
	}
	m.heard = addresses
	return true
}

func (m *masters) post(ctx context.Context, address, route string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.scheme+address+route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if m.options.Token != "" {
		request.Header.Set("Authorization", "Bearer "+m.options.Token)
	}
	response, err := m.http.Do(request)
	if errors.As(err, new(*tls.CertificateVerificationError)) || errors.Is(err, http.ErrSchemeMismatch) {
		return m.stranger(address, errors.Unwrap(err))
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	if err != nil {
		return err
	}
	if response.Header.Values(api.MastersHeader) == nil {
		return m.stranger(address, fmt.Errorf("it answers %s: it is no master, or it needs --tls", response.Status))
	}
	m.hear(strings.FieldsFunc(response.Header.Get(api.MastersHeader), func(r rune) bool { return r == ',' }))
	switch response.StatusCode {
	case http.StatusOK:
		m.mutex.Lock()
		m.leader = address
		m.mutex.Unlock()
		return json.Unmarshal(text, answer)
	case http.StatusServiceUnavailable:
		return errors.New(string(bytes.TrimSpace(text)))
	default:
		return api.Refuse("the master at %s refuses: %s", address, bytes.TrimSpace(text))
	}
}

// stranger is a mistake at the start. Later it may be a program that has taken a dead master's port.
func (m *masters) stranger(address string, err error) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.leader != "" {
		return err
	}
	return api.Refuse("cannot use %s: %v", address, err)
}
