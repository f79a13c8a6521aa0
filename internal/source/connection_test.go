package source_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func TestAProvidersOwnWordsGoToTheLogWithoutSecretsAndNeverToUsers(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, "E17 key %s\nat https://a.example/?k=1 with %s", sourcetest.Secret, strings.Repeat("Ab9", 20))
	}))
	defer server.Close()

	var log strings.Builder
	network := source.NewNetwork(source.Options{
		URLs:    map[string]string{"p": server.URL},
		Offline: true,
		Log:     slog.New(slog.NewTextHandler(&log, nil)),
	})
	connection, err := network.Connect(testProvider(false), source.Values{"key": sourcetest.Secret})
	if err != nil {
		t.Fatal(err)
	}

	err = connection.Test(t.Context(), nil)

	if want := "P: the request was refused (the server's log has the provider's reason)"; fmt.Sprint(err) != want {
		t.Errorf("users are told: %v", err)
	}
	if !strings.Contains(log.String(), `said="HTTP 400 E17 key … at … with …"`) {
		t.Errorf("the log has: %s", log.String())
	}
}
