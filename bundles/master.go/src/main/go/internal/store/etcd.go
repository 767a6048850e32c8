// Package store keeps the master's state in etcd, and elects the one master that may write it.
package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3client"
	"go.uber.org/zap"

	"oarlock.dev/master/internal/api"
	"oarlock.dev/master/internal/tlsfiles"
)

const (
	// A request to a member that has just died gets no answer, and is made again.
	requestTimeout = 2 * time.Second
	retryPause     = 100 * time.Millisecond
	startTimeout   = 15 * time.Second
)

// Store holds the state of the masters of one name.
type Store struct {
	client *clientv3.Client
	name   string
	// Close frees the connection, or stops the embedded server.
	Close func()
}

// Connect uses a cluster that someone else runs.
func Connect(ctx context.Context, endpoints []string, files tlsfiles.Files, name string) (*Store, error) {
	config := clientv3.Config{
		Endpoints: endpoints, Logger: zap.NewNop(),
		DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: requestTimeout,
	}
	var err error
	if files != (tlsfiles.Files{}) {
		if config.TLS, err = files.Config(); err != nil {
			return nil, err
		}
	}
	client, err := clientv3.New(config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := client.Get(ctx, api.Prefix(name)); err != nil {
		client.Close()
		return nil, fmt.Errorf("cannot reach etcd at %s: %w", strings.Join(endpoints, ","), err)
	}
	return &Store{client: client, name: name, Close: func() { client.Close() }}, nil
}

// Embed runs etcd inside this process, with no port of its own.
func Embed(ctx context.Context, folder, name string) (*Store, error) {
	lock, err := lockFolder(folder)
	if err != nil {
		return nil, err
	}
	config := embed.NewConfig()
	config.Dir = filepath.Join(folder, "etcd")
	config.ListenClientUrls, config.ListenPeerUrls = nil, nil
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	// A lone member need not wait long to elect itself.
	config.TickMs, config.ElectionMs = 20, 200
	config.AutoCompactionMode, config.AutoCompactionRetention = embed.CompactorModePeriodic, "1m"
	server, err := embed.StartEtcd(config)
	if err != nil {
		lock.Close()
		return nil, fmt.Errorf("cannot open the state in %s: %w", folder, err)
	}
	s := &Store{client: v3client.New(server.Server), name: name}
	s.Close = func() {
		s.client.Close()
		server.Close()
		lock.Close()
	}
	select {
	case <-server.Server.ReadyNotify():
		// The folder's lock proves that earlier masters are dead, so their leases need not run out.
		_, err = s.client.Delete(ctx, s.mastersPrefix(), clientv3.WithPrefix())
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// lockFolder waits a little, for a master that is just ending.
func lockFolder(folder string) (*fileutil.LockedFile, error) {
	if err := os.MkdirAll(folder, fileutil.PrivateDirMode); err != nil {
		return nil, fmt.Errorf("cannot keep the state in %s: %w", folder, err)
	}
	for deadline := time.Now().Add(requestTimeout); ; time.Sleep(retryPause) {
		lock, err := fileutil.TryLockFile(filepath.Join(folder, "lock"), os.O_WRONLY|os.O_CREATE, fileutil.PrivateFileMode)
		if err != fileutil.ErrLocked {
			return lock, err
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("another master is using the state in %s; a standby needs --etcd", folder)
		}
	}
}

func (s *Store) mastersPrefix() string { return api.MastersPrefix(s.name) + "/" }

func (s *Store) statePrefix() string { return api.Prefix(s.name) + "state/" }
