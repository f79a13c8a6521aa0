package report_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestTheCalendarCoversEveryStay(t *testing.T) {
	servertest.Run(t, theCalendarListsEachStayWithWhatCameOfIt)
}

func theCalendarListsEachStayWithWhatCameOfIt(t *testing.T, h *servertest.Hotel) {
	path := fmt.Sprintf("%s/calendar?from=%s&to=%s", h.Path, h.Today, h.Today+365)
	servertest.Equal(t, "stays without prices", len(get[store.List[api.Night]](h.Account, path).Items), 0)

	h.Check(slices.Concat(
		h.Pair("booking", 1, 20000, 18000),
		edited(h.Pair("booking", 1, 40000, 40000), func(r *parity.Reading) { r.Nights = 2 }),
		h.Pair("booking", 300, 0, 18000),
	)...)

	var got []string
	for _, night := range get[store.List[api.Night]](h.Account, path).Items {
		seller := night.Sellers[0]
		got = append(got, fmt.Sprintf("%d %s %s %s", night.Nights, seller.Verdict, seller.Gap, seller.Why))
	}
	servertest.Equal(t, "stays", got,
		[]string{"1 undercut 10 ", "2 no_undercut 0 ", "1 not_compared 0 the hotel is sold out"})

	h.WantStatus(http.StatusUnprocessableEntity, "GET",
		fmt.Sprintf("%s/calendar?from=%s&to=%s", h.Path, h.Today, h.Today+366), nil)
}
