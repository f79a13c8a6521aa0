package api

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAFloodOfCallsHoldsUpOnlyItsOwnAccount(t *testing.T) {
	accounts := &account.Service{DB: storetest.Open(t, storetest.SQLite(t)), Now: chrono.Now}
	token := func(email string) string {
		created, err := accounts.Create(t.Context(), "Test group", email)
		if err != nil {
			t.Fatal(err)
		}
		return created.APIToken
	}
	greedy, other := token("greedy@hotel.example"), token("other@hotel.example")
	var running atomic.Int64
	release := make(chan struct{})
	handler := New(http.NewServeMux(), accounts, "test", slog.Default()).InTurns(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == Prefix+"/slow" {
			running.Add(1)
			<-release
		}
	}))
	call := func(token, path string) int {
		request, reply := httptest.NewRequest(http.MethodGet, Prefix+path, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token)
		handler.ServeHTTP(reply, request)
		return reply.Code
	}

	call(greedy, "/quick")
	var flood sync.WaitGroup
	statuses := make(chan int, maxOpenCalls+1)
	for range cap(statuses) {
		flood.Go(func() { statuses <- call(greedy, "/slow") })
	}
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Errorf("one call too many got %d", status)
	}
	if status := call(other, "/quick"); status != http.StatusOK || running.Load() > callsAtATime {
		t.Errorf("another account got %d, while %d of the flood ran", status, running.Load())
	}
	close(release)
	flood.Wait()
	if running.Load() != maxOpenCalls || call(greedy, "/quick") != http.StatusOK {
		t.Errorf("%d of the calls that waited ran, or the account is still refused", running.Load())
	}
}
