// Package tlsfiles reads certificates.
package tlsfiles

import (
	"crypto/tls"
	"crypto/x509"
	"os"

	"oarlock.dev/master/internal/api"
)

// Files are in PEM, and each is optional. Without an authority, the system's are trusted.
type Files struct {
	Authority   string `json:"authority"`
	Certificate string `json:"certificate"`
	Key         string `json:"key"`
}

// Config serves a client or a server.
func (f Files) Config() (*tls.Config, error) {
	config := &tls.Config{}
	if f.Authority != "" {
		pem, err := os.ReadFile(f.Authority)
		if err != nil {
			return nil, api.Refuse("cannot read the authority's certificate: %v", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, api.Refuse("%s holds no certificate in PEM", f.Authority)
		}
	}
	if f.Certificate != "" || f.Key != "" {
		pair, err := tls.LoadX509KeyPair(f.Certificate, f.Key)
		if err != nil {
			return nil, api.Refuse("cannot use the certificate %q with the key %q: %v", f.Certificate, f.Key, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
