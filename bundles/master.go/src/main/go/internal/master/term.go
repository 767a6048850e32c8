package master

import (
	"context"
	"log"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"oarlock.dev/master/internal/api"
	"oarlock.dev/master/internal/dataset"
	"oarlock.dev/master/internal/queue"
	"oarlock.dev/master/internal/store"
)

// A request for a task is held this long at most, so that clients can tell a frozen master.
const longestPoll = time.Second

// term is one spell of leading.
type term struct {
	config  Config
	journal *store.Journal
	queue   *queue.Queue
	listing sync.Mutex
	// logged is the last pass whose end was told.
	logged int
}

// setDataset lists the paths once. After that it only checks that they are the same.
func (t *term) setDataset(paths []string) error {
	if len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsAbs(path) }) {
		return api.Refuse("a dataset needs one or more absolute paths")
	}
	t.listing.Lock()
	defer t.listing.Unlock()
	if meta := t.queue.Meta(); meta.Dataset != "" {
		return meta.Admits(paths)
	}
	tasks, err := dataset.Tasks(paths, t.config.TaskSize, t.config.stateFolder())
	if err == nil {
		t.queue.Fill(paths, tasks)
	}
	return err
}

func (t *term) next(ctx context.Context, request api.Next) (api.Offer, error) {
	timeout := time.After(longestPoll)
	for {
		offer, changed, err := t.queue.Next(request)
		if changed == nil {
			return offer, err
		}
		select {
		case <-changed:
		case <-timeout:
			return offer, nil
		case <-ctx.Done():
			return offer, ctx.Err()
		}
	}
}

func (t *term) logCompletion() {
	if pass := t.queue.CompletePass(); pass > t.logged {
		t.logged = pass
		if status := t.queue.Status(); status.Pass == pass {
			log.Printf("pass %d is complete: %d tasks finished, %d failed, %d inputs rejected",
				pass, status.Finished, status.Failed, status.RejectedInputs)
		}
	}
}

func (t *term) logProgress() {
	meta, status := t.queue.Meta(), t.queue.Status()
	if meta.Dataset == "" {
		log.Print("leading, and waiting for a client to name the dataset")
		return
	}
	log.Printf("leading: %d inputs in %d tasks, of which pass %d has %d left",
		meta.Inputs, meta.Tasks, meta.Pass, status.Waiting+status.Leased)
}
