// Package client talks to whichever master leads, and keeps the leases of its tasks alive.
package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"oarlock.dev/master/internal/api"
	"oarlock.dev/master/internal/tlsfiles"
)

// Options say where the masters are: at known addresses, or at those that etcd has for the name.
type Options struct {
	Masters []string       `json:"masters"`
	Etcd    []string       `json:"etcd"`
	EtcdTLS tlsfiles.Files `json:"etcd_tls"`
	Name    string         `json:"name"`
	Token   string         `json:"token"`
	// TLS is nil for plain HTTP.
	TLS *tlsfiles.Files `json:"tls"`

	// PatienceMillis is how long a call goes on looking for a leader.
	PatienceMillis int64 `json:"patience_ms"`
}

// ErrClosed ends the calls of a closed client.
var ErrClosed = errors.New("the master's client is closed")

// Client is safe for any number of goroutines.
type Client struct {
	life    context.Context
	end     context.CancelCauseFunc
	masters *masters
	worker  string

	mutex   sync.Mutex
	dataset string
	held    map[string]*lease
}

// New makes no connection yet.
func New(options Options) (*Client, error) {
	masters, err := newMasters(options)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname()
	c := &Client{masters: masters, worker: fmt.Sprintf("%s/%d", host, os.Getpid()), held: map[string]*lease{}}
	c.life, c.end = context.WithCancelCause(context.Background())
	return c, nil
}

func call[Answer any](c *Client, route string, request any) (answer Answer, err error) {
	err = c.masters.call(c.life, route, request, &answer)
	return answer, err
}

// SetDataset gives the master its dataset, or checks that it has this one.
func (c *Client) SetDataset(dataset api.Dataset) (struct{}, error) {
	return call[struct{}](c, api.DatasetRoute, dataset)
}

// Next waits for a task, and returns nil only when the pass is complete: while others hold tasks,
// one of those may yet come back.
func (c *Client) Next(pass int) (*api.Task, error) {
	c.mutex.Lock()
	request := api.Next{Pass: pass, Worker: c.worker, Lease: rand.Text(), Dataset: c.dataset}
	c.mutex.Unlock()
	for {
		asked := time.Now()
		offer, err := call[api.Offer](c, api.NextRoute, request)
		if err != nil || offer.Complete {
			return nil, err
		}
		request.Dataset = offer.Dataset
		if offer.Task != nil {
			c.hold(offer, asked)
			return offer.Task, nil
		}
	}
}

// Report ends a lease. It is not granted if the task was handed on.
func (c *Client) Report(report api.Report) (bool, error) {
	defer c.forget(report.Lease)
	verdict, err := call[api.Verdict](c, api.ReportRoute, report)
	return verdict.Granted, err
}

// Save says whether this trainer is the one to save.
func (c *Client) Save(request api.Save) (bool, error) {
	verdict, err := call[api.Verdict](c, api.SaveRoute, request)
	return verdict.Granted, err
}

// Status asks for the progress.
func (c *Client) Status() (api.Status, error) {
	return call[api.Status](c, api.StatusRoute, struct{}{})
}
