package store

import (
	"context"
	"errors"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/client/v3/concurrency"

	"oarlock.dev/master/internal/api"
)

// ErrDeposed ends a term: this master's lease has run out, and another may be leading.
var ErrDeposed = errors.New("lost its lease in etcd")

// Lead waits until this master is elected, and then calls lead, whose context ends with the term.
// A standby takes over at once when it returns, and after ttl if the process dies.
func (s *Store) Lead(ctx context.Context, address string, ttl time.Duration, lead func(context.Context, *Journal) error) error {
	seconds := int64((ttl + time.Second - 1) / time.Second)
	lease, err := persist(ctx, func(ctx context.Context) (*clientv3.LeaseGrantResponse, error) {
		return s.client.Grant(ctx, seconds)
	})
	if err != nil {
		return err
	}
	defer s.revoke(lease.ID)
	session, err := concurrency.NewSession(s.client, concurrency.WithLease(lease.ID))
	if err != nil {
		return err
	}
	defer session.Orphan()
	term, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() {
		<-session.Done()
		end(ErrDeposed)
	}()
	election := concurrency.NewElection(session, api.MastersPrefix(s.name))
	// A cancelled campaign resigns with no time limit, which would hang while etcd is away.
	elected := make(chan error, 1)
	go func() { elected <- election.Campaign(term, address) }()
	select {
	case err = <-elected:
	case <-term.Done():
		err = context.Cause(term)
	}
	if err != nil {
		return err
	}
	journal := newJournal(term, s, election.Key(), election.Rev())
	if err := journal.claim(); err != nil {
		return err
	}
	go func() { end(journal.write()) }()
	return lead(term, journal)
}

func (s *Store) revoke(lease clientv3.LeaseID) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	// If this fails, the lease runs out by itself.
	_, _ = s.client.Revoke(ctx, lease)
}
