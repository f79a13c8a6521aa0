package importer_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestEachPriceGoesToItsOwnHotel(t *testing.T) {
	servertest.Run(t,
		aGroupsFileIsMatchedByName,
		aWholeNameWinsOverAShortenedOne,
		theLongestNameWithinAFilesNameWins,
		twoNamesWithinAFilesNameAreAQuestion,
		aFileThatNamesAnotherHotelIsRefusedUntilTheUserSaysOtherwise,
		aHotelOutOfReachDoesNotExistForAnImport,
		thePricesOfAHotelOutOfReachGoToNoOther,
	)
}

func aGroupsFileIsMatchedByName(t *testing.T, h *servertest.Hotel) {
	lion := h.NewHotel("U Zlatého Lva")
	content := fmt.Sprintf("Hotel,Date,Room,Direct,Booking.com\n"+
		"AURORA,%[1]s,Twin,200,180\nu zlateho-lva,%[1]s,Twin,200,170\n"+
		"Aurora 2,%[1]s,Twin,200,160\nBrisa,%[1]s,Twin,200,150\n", h.Today+3)

	wantRefusal(t, h.Account, "/imports", content, 422, `matches \"Aurora 2\", \"Brisa\"`)
	wantRefusal(t, h.Account, h.Path+"/imports", content, 422, "other hotels than Hotel Aurora")
	servertest.Equal(t, "findings after the refusals", len(h.Findings()), 0)

	h.OK("POST", "/imports?"+url.Values{"match": {"Brisa=skip", "aurora 2=skip"}}.Encode(), content)
	servertest.Equal(t, "Aurora's", undercuts(h), []string{"+3 booking 18000 confirmed"})
	servertest.Equal(t, "the Lion's", undercuts(lion), []string{"+3 booking 17000 confirmed"})
}

func aWholeNameWinsOverAShortenedOne(t *testing.T, h *servertest.Hotel) {
	family, plain := h.NewHotel("Aurora Family"), h.NewHotel("Aurora")

	h.OK("POST", "/imports?name=Aurora+Family+rates.csv", report(h, "170"))
	h.OK("POST", "/imports?name=aurora-2099-01-01.csv", report(h, "160"))

	servertest.Equal(t, "Hotel Aurora's", len(h.Findings()), 0)
	servertest.Equal(t, "Aurora Family's", undercuts(family), []string{"+2 booking 17000 confirmed"})
	servertest.Equal(t, "Aurora's", undercuts(plain), []string{"+2 booking 16000 confirmed"})
}

func theLongestNameWithinAFilesNameWins(t *testing.T, h *servertest.Hotel) {
	brisa, mar, beach := h.NewHotel("Casa Brisa"), h.NewHotel("Casa Brisa Mar"), h.NewHotel("Hotel Casa Brisa Beach")

	h.OK("POST", "/imports?name=Casa+Brisa+rates+March.csv", report(h, "170"))
	h.OK("POST", "/imports?name=final_casa-brisa-mar_v2.csv", report(h, "160"))
	h.OK("POST", "/imports?name=Casa+Brisa+Beach+spring.csv", report(h, "150"))

	servertest.Equal(t, "Casa Brisa's", undercuts(brisa), []string{"+2 booking 17000 confirmed"})
	servertest.Equal(t, "Casa Brisa Mar's", undercuts(mar), []string{"+2 booking 16000 confirmed"})
	servertest.Equal(t, "the Beach's", undercuts(beach), []string{"+2 booking 15000 confirmed"})
}

func twoNamesWithinAFilesNameAreAQuestion(t *testing.T, h *servertest.Hotel) {
	brisa := h.NewHotel("Casa Brisa Mar")
	limited := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{brisa.ID}})
	content := report(h, "180")

	const both = "/imports?name=Casa+Brisa+Mar+and+Hotel+Aurora.csv"
	wantRefusal(t, h.Account, both, content, 422, "or more than one")
	wantRefusal(t, limited, both, content, 422, "or more than one")
	wantRefusal(t, h.Account, brisa.Path+both, content, 422, "is for Hotel Aurora")
	wantRefusal(t, h.Account, "/imports?name=Casa+Brisa+Mar+vs+Aurora.csv", content, 422, "or more than one")
	wantRefusal(t, h.Account, "/imports?name=Casa+Brisa+Marina+rates.csv", content, 422, "no hotel of the account")
	servertest.Equal(t, "findings after the refusals", len(h.Findings())+len(brisa.Findings()), 0)
}

func aFileThatNamesAnotherHotelIsRefusedUntilTheUserSaysOtherwise(t *testing.T, h *servertest.Hotel) {
	h.NewHotel("Hotel Aurora Beach")
	content := report(h, "180")

	names := []string{"Hotel Aurora Beach.csv", "aurora-beach-rates.csv", "Final Hotel Aurora Beach spring.csv"}
	for _, name := range names {
		path := h.Path + "/imports?name=" + url.QueryEscape(name)
		wantRefusal(t, h.Account, path, content, 422, "is for Hotel Aurora Beach")
	}
	wantRefusal(t, h.Account, h.Path+"/imports?name=aurora.csv", "Hotel Aurora Beach\n"+content, 422, "Aurora Beach")
	servertest.Equal(t, "findings after the refusals", len(h.Findings()), 0)

	query := url.Values{"name": {"aurora beach.csv"}, "match": {"aurora beach=" + h.ID.String()}}
	servertest.Equal(t, "opened", post(h, query.Encode(), content).Opened, 1)
}

func aHotelOutOfReachDoesNotExistForAnImport(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Villa Brisa")
	limited := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{h.ID}})
	both := fmt.Sprintf("Hotel,Date,Direct,Booking.com\nAurora,%[1]s,200,180\nVilla Brisa,%[1]s,200,170\n", h.Today+3)

	wantRefusal(t, limited, "/imports", both, 422, "no hotel of the account")
	wantRefusal(t, limited, "/imports?match=Villa+Brisa%3D"+other.ID.String(), both, 422, "no hotel of the account")
	wantRefusal(t, limited, other.Path+"/imports", report(h, "180"), http.StatusNotFound, "hotel")

	h.OK("POST", "/imports", both)
	if list := string(limited.OK("GET", "/imports", nil)); strings.Contains(list, other.ID.String()) {
		t.Errorf("the history shows %s", list)
	}

	limited.OK("POST", "/imports/"+history(h)[0].ID.String()+"/undo", nil)
	servertest.Equal(t, "undercuts after her undo", []int{len(undercuts(h)), len(undercuts(other))}, []int{0, 1})
}

func thePricesOfAHotelOutOfReachGoToNoOther(t *testing.T, h *servertest.Hotel) {
	h.NewHotel("Aurora")
	h.NewHotel("Villa Brisa")
	limited := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{h.ID}})

	wantRefusal(t, limited, "/imports?name=aurora.csv", report(h, "180"), 422, "no hotel of the account")
	wantRefusal(t, limited, h.Path+"/imports?name=villa-brisa.csv", report(h, "180"), 422, "is for another hotel")
	servertest.Equal(t, "her findings", len(h.Findings()), 0)
}
