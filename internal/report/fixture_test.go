package report_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// cheaper is a seller so many percent under a hotel whose price differs each night.
func cheaper(h *servertest.Hotel, seller parity.Channel, percent money.Minor, first, last int) []parity.Reading {
	var readings []parity.Reading
	for night := first; night <= last; night++ {
		direct := money.Minor(15000 + 100*night)
		readings = append(readings, h.Pair(seller, night, direct, direct*(100-percent)/100)...)
	}
	return readings
}

func onGoogle(h *servertest.Hotel, seller parity.Channel, night int, direct, theirs money.Minor) []parity.Reading {
	return []parity.Reading{
		h.Reading(parity.Direct, parity.Google, night, direct),
		h.Reading(seller, parity.Google, night, theirs),
	}
}

// edited changes each of some readings.
func edited(readings []parity.Reading, edit func(*parity.Reading)) []parity.Reading {
	for i := range readings {
		edit(&readings[i])
	}
	return readings
}

func readAgo(h *servertest.Hotel, age time.Duration, readings []parity.Reading) []parity.Reading {
	at := h.Server.Now().Add(-age)
	return edited(readings, func(r *parity.Reading) { r.ReadAt = at })
}

func get[T any](a *servertest.Account, path string) T {
	a.Server.T.Helper()
	return servertest.Call[T](a, "GET", path, nil)
}

func casesOf(h *servertest.Hotel, query string) []api.Case {
	h.Server.T.Helper()
	return get[store.List[api.Case]](h.Account, h.Path+"/cases?"+query).Items
}

func pathOf(c api.Case) string { return "/cases/" + c.ID.String() }

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("no %q in:\n%s", word, text)
		}
	}
}

func wantNoWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			t.Errorf("%q should not be in:\n%s", word, text)
		}
	}
}
