package report_test

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestPriceHistory(t *testing.T) {
	servertest.Run(t, aLongHistoryIsReadOnlyAsFarBackAsItIsShown)
}

func aLongHistoryIsReadOnlyAsFarBackAsItIsShown(t *testing.T, h *servertest.Hotel) {
	for hoursAgo := 44; hoursAgo >= 0; hoursAgo-- {
		theirs := money.Minor(18000 - hoursAgo)
		h.Check(readAgo(h, time.Duration(hoursAgo)*time.Hour, h.Pair("booking", 9, 20000, theirs))...)
	}

	f, err := h.Server.Findings.Get(t.Context(), h.Actor, h.Findings()[0].ID)
	servertest.Must(t, err)
	history, err := h.Server.Reports.PriceHistory(t.Context(), h.Actor, f)
	servertest.Must(t, err)

	servertest.Equal(t, "points", []int{len(history.Direct), len(history.Seller)}, []int{40, 40})
	servertest.Equal(t, "the oldest price", history.Seller[0].Price, 18000-39)
	servertest.Equal(t, "the newest price", history.Seller[39].Price, 18000)
}
