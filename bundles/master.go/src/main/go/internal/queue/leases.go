package queue

import (
	"fmt"
	"strings"

	"oarlock.dev/master/internal/api"
)

// These keep a task's value far below etcd's limit.
const (
	mostRejected = 50
	mostOfReason = 1000
)

func (q *Queue) startClocks(t *task) {
	t.begun, t.renewed = q.now(), q.now()
	q.leased[t.Lease] = t
}

// Renew extends leases, and returns those that are lost. It stores nothing: a new leader starts
// every clock afresh.
func (q *Queue) Renew(request api.Leases) (lost api.Leases) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, lease := range request.Leases {
		if t := q.leased[lease]; t != nil {
			t.renewed = q.now()
		} else {
			lost.Leases = append(lost.Leases, lease)
		}
	}
	return lost
}

// Report ends a lease. Only its holder is heard, and a repeated report gets the same verdict.
func (q *Queue) Report(report api.Report) (api.Verdict, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if report.Task < 0 || report.Task >= len(q.tasks) {
		return api.Verdict{}, nil
	}
	t := q.tasks[report.Task]
	if q.leased[report.Lease] != t {
		return api.Verdict{Granted: t.State == finished && t.Lease == report.Lease}, nil
	}
	switch report.Outcome {
	case api.Finished:
		t.reject(report)
		q.end(t, finished)
	case api.Failed:
		t.reject(report)
		q.fail(t, report.Reason)
	case api.Released:
		q.end(t, waiting)
	default:
		return api.Verdict{}, api.Refuse("%q is no outcome", report.Outcome)
	}
	return api.Verdict{Granted: true}, nil
}

func (t *task) reject(report api.Report) {
	t.Rejected, t.RejectedCount = nil, max(report.RejectedCount, len(report.Rejected))
	for _, reason := range report.Rejected[:min(len(report.Rejected), mostRejected)] {
		t.Rejected = append(t.Rejected, shorten(reason))
	}
}

// Expire takes back the tasks of silent and of slow workers.
func (q *Queue) Expire() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	now := q.now()
	for _, t := range q.leased {
		if now.Sub(t.renewed) > q.rules.Lease {
			q.fail(t, fmt.Sprintf("%s: worker %s was silent for %v", t.describe(), t.Worker, q.rules.Lease))
		} else if now.Sub(t.begun) > q.rules.Timeout {
			q.fail(t, fmt.Sprintf("%s: worker %s took more than %v", t.describe(), t.Worker, q.rules.Timeout))
		}
	}
}

func (t *task) describe() string {
	text := t.Parts[0].Path
	if chunk := t.Parts[0].Chunk; chunk != nil {
		text += fmt.Sprintf(", chunk %d", chunk.Index)
	}
	return andMore(text, len(t.Parts))
}

func (q *Queue) fail(t *task, reason string) {
	t.Failures++
	t.Reason = shorten(reason)
	if t.Failures > q.rules.MaxFailures {
		q.end(t, failed)
	} else {
		q.end(t, waiting)
	}
}

func (q *Queue) end(t *task, next state) {
	delete(q.leased, t.Lease)
	t.State = next
	if next == waiting {
		q.waiting = append(q.waiting, t)
	}
	q.store(t)
	if next == waiting || q.isComplete() {
		q.announce()
	}
}

func shorten(reason string) string {
	if len(reason) <= mostOfReason {
		return reason
	}
	return strings.ToValidUTF8(reason[:mostOfReason], "") + "..."
}

func andMore(first string, count int) string {
	if count == 1 {
		return first
	}
	return fmt.Sprintf("%s and %d more", first, count-1)
}
