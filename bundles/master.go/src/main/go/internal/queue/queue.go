// Package queue is the master's state machine. It decides in memory, and writes each change to a
// journal; an answer may leave the master only when the journal has stored what came before it.
package queue

import (
	"sync"
	"time"

	"oarlock.dev/master/internal/api"
)

// Journal stores values in the order of the calls.
type Journal interface {
	Put(key string, value any)
}

// Rules are the limits of every task.
type Rules struct {
	// Lease is how long a worker may stay silent.
	Lease time.Duration
	// Timeout is how long a worker may keep a task, however often it renews.
	Timeout time.Duration
	// MaxFailures are tolerated in one pass; one more fails the task.
	MaxFailures int
}

// Queue is safe for any number of goroutines.
type Queue struct {
	rules   Rules
	journal Journal
	now     func() time.Time

	mutex   sync.Mutex
	meta    Meta
	tasks   []*task
	waiting []*task
	leased  map[string]*task
	saver   saver
	// changed is closed, and replaced, when it is worth asking for a task again.
	changed chan struct{}
}

// Next leases a task of the pass. If it can offer nothing yet, the channel says when to ask again.
func (q *Queue) Next(request api.Next) (api.Offer, <-chan struct{}, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	offer := api.Offer{Dataset: q.meta.Dataset}
	switch {
	case request.Pass < 1 || request.Lease == "":
		return offer, nil, api.Refuse("a request needs a lease and a pass, counted from 1")
	case q.tasks == nil:
		return offer, q.changed, nil
	case request.Dataset != "" && request.Dataset != q.meta.Dataset:
		return offer, nil, api.Refuse("the master now serves another dataset, %s", q.meta.Description)
	case request.Pass == q.meta.Pass+1 && q.isComplete():
		// One write begins a pass: a task's state counts only in the pass that it names.
		q.meta.Pass++
		q.journal.Put(MetaKey, q.meta)
		q.enqueue()
	case request.Pass > q.meta.Pass:
		return offer, nil, api.Refuse("pass %d cannot begin before pass %d is complete", request.Pass, request.Pass-1)
	}
	if request.Pass < q.meta.Pass || q.isComplete() {
		offer.Complete = true
		return offer, nil, nil
	}
	t := q.leased[request.Lease]
	if t == nil {
		if len(q.waiting) == 0 {
			return offer, q.changed, nil
		}
		t, q.waiting = q.waiting[0], q.waiting[1:]
		t.State, t.Lease, t.Worker = leased, request.Lease, request.Worker
		q.store(t)
	}
	q.startClocks(t)
	offer.Task = &api.Task{
		ID: t.id, Lease: t.Lease, LeaseMillis: q.rules.Lease.Milliseconds(), Failures: t.Failures, Parts: t.Parts,
	}
	return offer, nil, nil
}

// isComplete is derived, never recorded, so no way of ending a task can forget to end the pass.
func (q *Queue) isComplete() bool { return len(q.waiting) == 0 && len(q.leased) == 0 }

func (q *Queue) announce() {
	close(q.changed)
	q.changed = make(chan struct{})
}

// enqueue sorts the tasks by their state in the current pass.
func (q *Queue) enqueue() {
	for _, t := range q.tasks {
		if t.Pass != q.meta.Pass {
			*t = task{id: t.id, Parts: t.Parts, Pass: q.meta.Pass, State: waiting}
		}
		switch t.State {
		case waiting:
			q.waiting = append(q.waiting, t)
		case leased:
			q.startClocks(t)
		}
	}
	q.announce()
}

// Save grants the right to save to one trainer, until its hold has passed since it last asked.
func (q *Queue) Save(request api.Save) (api.Verdict, error) {
	if request.Trainer == "" || request.HoldMillis <= 0 {
		return api.Verdict{}, api.Refuse("to save, a trainer needs a name and a positive hold")
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.saver.Trainer != request.Trainer && q.now().Sub(q.saver.since).Milliseconds() < q.saver.HoldMillis {
		return api.Verdict{}, nil
	}
	q.saver = saver{Save: request, since: q.now()}
	q.journal.Put(saverKey, q.saver)
	return api.Verdict{Granted: true}, nil
}
