package monitor_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

// randomWork does to a hotel each thing that changes its stays, findings or cases.
type randomWork struct {
	t       *testing.T
	h       *servertest.Hotel
	random  *rand.Rand
	origins []parity.Origin
}

func newRandomWork(t *testing.T, h *servertest.Hotel) *randomWork {
	return &randomWork{t: t, h: h, random: rand.New(rand.NewPCG(1, 2))}
}

func (w *randomWork) step() {
	steps := []func(){w.check, w.check, w.check, w.takeBack, w.closeFinding, w.dismissCase, w.resumeCase, w.passADay}
	steps[w.random.IntN(len(steps))]()
}

func (w *randomWork) check() {
	sellers := []parity.Channel{"booking", "expedia"}
	prices := []money.Minor{14000, 18000, 20000, 21000}

	var readings []parity.Reading
	for _, night := range []int{2, 9, 25, 26, 40} {
		pair := w.h.Pair(sellers[w.random.IntN(len(sellers))], night, 20000, prices[w.random.IntN(len(prices))])
		guests := 1 + w.random.IntN(2)
		pair[0].Occupancy, pair[1].Occupancy = guests, guests
		readings = append(readings, pair...)
	}

	w.h.Server.Clock.Advance(time.Hour)
	w.origins = append(w.origins, importReadings(w.t, w.h, readings...))
}

func (w *randomWork) takeBack() {
	if len(w.origins) > 1 {
		takeBack(w.t, w.h, w.origins[1+w.random.IntN(len(w.origins)-1)])
	}
}

func (w *randomWork) closeFinding() {
	open := servertest.Call[store.List[api.Finding]](w.h.Account, "GET", w.h.Path+"/findings?status=open", nil).Items
	if len(open) > 0 {
		action := []string{"/fix", "/dismiss"}[w.random.IntN(2)]
		w.h.OK("POST", "/findings/"+open[w.random.IntN(len(open))].ID.String()+action, `{"reason": "known"}`)
	}
}

func (w *randomWork) dismissCase() {
	for _, c := range w.oneCase("open") {
		_, err := w.h.Server.Monitor.DismissCase(w.t.Context(), w.h.Actor, c.ID, w.h.Today+60, "known")
		servertest.Must(w.t, err)
	}
}

func (w *randomWork) resumeCase() {
	for _, c := range w.oneCase("dismissed") {
		_, err := w.h.Server.Monitor.ResumeCase(w.t.Context(), w.h.Actor, c.ID)
		servertest.Must(w.t, err)
	}
}

// oneCase is empty if no case has the status.
func (w *randomWork) oneCase(status string) []api.Case {
	return servertest.Call[store.List[api.Case]](w.h.Account, "GET", w.h.Path+"/cases?limit=1&status="+status, nil).Items
}

func (w *randomWork) passADay() {
	w.h.Server.Clock.Advance(24 * time.Hour)
	servertest.Must(w.t, w.h.Server.Monitor.Expire(w.t.Context()))
	servertest.Must(w.t, w.h.Server.Monitor.Prune(w.t.Context(), w.h.Server.Now().Date(time.UTC)-3))
}
