package master

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"oarlock.dev/master/internal/api"
)

const largestRequest = 16 << 20

func (m *master) handler() http.Handler {
	routes := http.NewServeMux()
	route(m, routes, api.NextRoute, (*term).next)
	route(m, routes, api.DatasetRoute, func(t *term, _ context.Context, request api.Dataset) (struct{}, error) {
		return struct{}{}, t.setDataset(request.Paths)
	})
	route(m, routes, api.RenewRoute, func(t *term, _ context.Context, request api.Leases) (api.Leases, error) {
		return t.queue.Renew(request), nil
	})
	route(m, routes, api.ReportRoute, func(t *term, _ context.Context, request api.Report) (api.Verdict, error) {
		return t.queue.Report(request)
	})
	route(m, routes, api.SaveRoute, func(t *term, _ context.Context, request api.Save) (api.Verdict, error) {
		return t.queue.Save(request)
	})
	route(m, routes, api.StatusRoute, func(t *term, _ context.Context, _ struct{}) (api.Status, error) {
		status := t.queue.Status()
		status.Masters = *m.masters.Load()
		return status, nil
	})
	return m.guard(routes)
}

func (m *master) guard(next http.Handler) http.Handler {
	expected := []byte("Bearer " + m.config.Token)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(api.MastersHeader, "")
		switch {
		case r.Header.Get("Origin") != "":
			// Any web page can make its browser post to loopback, where there may be no token.
			http.Error(w, "it does not serve web pages", http.StatusForbidden)
		case m.config.Token != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), expected) != 1:
			http.Error(w, "the token is missing or wrong; give --token-file, or set OARLOCK_MASTER_TOKEN", http.StatusUnauthorized)
		default:
			w.Header().Set(api.MastersHeader, strings.Join(*m.masters.Load(), ","))
			next.ServeHTTP(w, r)
		}
	})
}

func route[Request, Answer any](m *master, routes *http.ServeMux, path string, serve func(*term, context.Context, Request) (Answer, error)) {
	routes.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, largestRequest)).Decode(&request); err != nil {
			http.Error(w, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		t := m.term.Load()
		if t == nil {
			http.Error(w, "it is standing by, or still reading the dataset", http.StatusServiceUnavailable)
			return
		}
		answer, err := serve(t, r.Context(), request)
		// No client may act on a decision that a crash could still undo. A renewal decides nothing,
		// and must get through while etcd is slow.
		if err == nil && path != api.RenewRoute {
			err = t.journal.Sync(r.Context())
		}
		switch {
		case errors.As(err, new(api.Refusal)):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		default:
			w.Header().Set("Content-Type", "application/json")
			// A client that has gone will ask again.
			_ = json.NewEncoder(w).Encode(answer)
		}
	})
}
