package cases_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

type hotel struct {
	*servertest.Hotel
	t *testing.T
}

func TestCases(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		server := servertest.Start(t, at)
		for name, test := range map[string]func(hotel){
			"a promotion is one case": promotionIsOneCase, "causes": causes, "groups": groups, "work": work,
			"dismissal": dismissal, "evidence": evidence, "another account": anotherAccount,
		} {
			t.Run(name, func(t *testing.T) {
				own := *server
				own.T = t
				h := own.NewAccount().NewHotel("Hotel Lipa")
				test(hotel{h, t})
			})
		}
	})
}

func (h hotel) expect(what string, got, want any) {
	h.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		h.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (h hotel) cases(query string) []cases.Case {
	h.t.Helper()
	return servertest.Call[store.List[cases.Case]](h.Account, "GET", h.Path+"/cases?"+query, nil).Items
}

func (h hotel) call(method string, c cases.Case, path string, body any) cases.Case {
	h.t.Helper()
	return servertest.Call[cases.Case](h.Account, method, "/cases/"+c.ID.String()+path, body)
}

// cheaper is a seller so many percent under a hotel whose price differs each night.
func (h hotel) cheaper(seller parity.Channel, percent money.Minor, first, last int) (readings []parity.Reading) {
	for night := first; night <= last; night++ {
		direct := money.Minor(15000 + 100*night)
		readings = append(readings, h.Pair(seller, night, direct, direct*(100-percent)/100)...)
	}
	return readings
}

func (h hotel) onGoogle(seller parity.Channel, night int, direct, theirs money.Minor) []parity.Reading {
	return []parity.Reading{h.Reading(parity.Direct, parity.Google, night, direct), h.Reading(seller, parity.Google, night, theirs)}
}

func promotionIsOneCase(h hotel) {
	h.Check(append(h.cheaper("booking", 10, 1, 60), h.cheaper("expedia", 6, 5, 5)...)...)
	all := h.cases("sort=size")
	if len(all) != 2 {
		h.t.Fatalf("got %d cases", len(all))
	}
	large, small := all[0], all[1]
	h.expect("large", []any{large.SellerName, large.FindingCount, large.Cause, large.GapPct, large.FirstNight, large.LastNight, large.ByTrust.Confirmed},
		[]any{"Booking.com", 60, cause.Promotion, 10 * money.Point, h.Today + 1, h.Today + 60, 60})
	h.expect("facts", large.Facts, []string{"On all 60 stays, Booking.com is a steady 10% cheaper."})
	h.expect("small", []any{small.SellerName, small.FindingCount, small.Cause}, []any{"Expedia", 1, cause.Unknown})
	h.expect("filtered", []int{len(h.cases("trust=confirmed")), len(h.cases("trust=seen_once")), len(h.cases("ota=Expedia.de")), len(h.cases("limit=1"))}, []int{2, 0, 1, 1})

	h.Check(h.cheaper("booking", 0, 1, 60)...)
	closed := h.cases("status=closed")
	h.expect("once fixed", []int{len(h.cases("")), len(h.cases("status=all")), len(closed), closed[0].FindingCount}, []int{1, 2, 1, 60})
}

func causes(h hotel) {
	marked := func(readings []parity.Reading, edit func(direct, seller *parity.Reading)) []parity.Reading {
		edit(&readings[0], &readings[1])
		return readings
	}
	h.Check(h.Pair("hrs", 5, 18000, 18000)...)
	h.Check(h.Pair("hrs", 5, 20000, 18000)...)
	for _, readings := range [][]parity.Reading{
		marked(h.Pair("booking", 1, 20000, 18000), func(_, s *parity.Reading) { s.Deal = parity.SellerFunded }),
		marked(h.Pair("agoda", 2, 20000, 15000), func(_, s *parity.Reading) { s.Deal = parity.PartnerOffer }),
		marked(h.onGoogle("trip", 3, 82100, 67900), func(d, s *parity.Reading) { d.PreTaxPrice, s.PreTaxPrice = 67600, 67600 }),
		append(h.onGoogle("airbnb", 4, 22000, 20000), h.Reading(parity.Direct, parity.BookingEngine, 4, 20000)),
		h.Pair("hrs", 5, 20000, 18000), // the rise is remembered while the price stands
		h.onGoogle("vio", 6, 20000, 15000),
		h.Pair("expedia", 7, 20000, 15000),
		append(h.onGoogle("hostelworld", 8, 22000, 20000), h.Reading(parity.Direct, parity.BookingEngine, 8, 22000)),
	} {
		h.Check(readings...)
	}
	got := map[parity.Channel]cause.Cause{}
	for _, c := range h.cases("") {
		got[c.Seller] = c.Cause
		if len(c.Facts) == 0 || !strings.Contains(c.NextStep, c.SellerName) || strings.HasPrefix(c.Label, "Probably") == (c.Cause == cause.Unknown) {
			h.t.Errorf("not explained: %+v", c.Guess)
		}
	}
	h.expect("causes", got, map[parity.Channel]cause.Cause{
		"booking": cause.SellerFunded, "agoda": cause.PartnerOffer, "trip": cause.TaxOnly, "airbnb": cause.HotelGooglePrice,
		"hrs": cause.StalePrice, "vio": cause.Wholesale, "expedia": cause.Unknown, "hostelworld": cause.Unknown,
	})
}

func groups(h hotel) {
	var readings []parity.Reading
	for seller, percent := range map[parity.Channel]money.Minor{"expedia": 10, "hotels": 10, "orbitz": 20, "booking": 10, "vio": 22, "super": 25, "zzzello": 18} {
		readings = append(readings, h.cheaper(seller, percent, 1, 4)...)
	}
	h.Check(append(readings, h.cheaper("traveluro", 25, 20, 22)...)...)
	got := map[parity.Channel]string{}
	for _, c := range h.cases("") {
		if c.Group != nil {
			got[c.Seller] = c.Group.Label
		}
	}
	sisters, crowd := "2 sister brands with one price (Expedia Group)", "3 resellers on the same nights, probably from one wholesaler"
	h.expect("groups", got, map[parity.Channel]string{"expedia": sisters, "hotels": sisters, "vio": crowd, "super": crowd, "zzzello": crowd})
}

func work(h hotel) {
	h.Check(append(h.cheaper("booking", 10, 1, 3), h.cheaper("expedia", 6, 1, 1)...)...)
	c := h.cases("ota=booking")[0]
	h.call("PATCH", c, "", cases.CaseChange{Owner: new(strings.ToUpper(h.Actor.Name)), FollowUp: new((h.Today + 1).String())})
	c = h.call("PATCH", c, "", cases.CaseChange{TestBooking: new(" AB-123 ")})
	h.expect("changed", []any{c.Owner, c.FollowUp, c.TestBooking}, []any{h.Actor.Name, h.Today + 1, "AB-123"})
	h.expect("mine, due", []int{len(h.cases("mine=true")), len(h.cases("due=true"))}, []int{1, 0})
	c = h.call("PATCH", c, "", cases.CaseChange{Owner: new(""), FollowUp: new(h.Today.String())})
	h.expect("mine, due", []any{len(h.cases("mine=true")), len(h.cases("due=true")), c.FollowUpDue}, []any{0, 1, true})

	path := "/cases/" + c.ID.String()
	stranger := h.Server.NewAccount().Actor
	for _, bad := range []cases.CaseChange{{Owner: &stranger.Name}, {Owner: new(stranger.User.String())}, {FollowUp: new("soon")}, {TestBooking: new("a\x00b")}} {
		status, _ := h.Do("PATCH", path, bad)
		h.expect("a bad change", status, http.StatusUnprocessableEntity)
	}
	status, _ := h.Do("POST", path+"/notes", api.NewCaseNote{Text: " "})
	h.expect("an empty note", status, http.StatusUnprocessableEntity)
	h.OK("POST", path+"/notes", api.NewCaseNote{Text: "Called them"})
	notes := servertest.Call[store.List[cases.CaseNote]](h.Account, "GET", path+"/notes", nil).Items
	h.expect("note", []any{notes[0].Text, notes[0].Author, h.call("GET", c, "", nil).NoteCount}, []any{"Called them", h.Actor.Name, 1})
}

func dismissal(h hotel) {
	h.Check(h.cheaper("booking", 10, 1, 3)...)
	c := h.call("POST", h.cases("")[0], "/dismiss", api.CaseDismissal{Until: h.Today + 7, CloseNote: api.CloseNote{Reason: "Our sale"}})
	h.Check(h.cheaper("booking", 10, 1, 5)...)
	dismissed := h.cases("status=dismissed")[0]
	h.expect("dismissed", []any{len(h.cases("")), dismissed.ID, dismissed.FindingCount, dismissed.DismissReason, dismissed.Cause}, []any{0, c.ID, 5, "Our sale", cause.Promotion})
	c = h.call("POST", c, "/resume", nil)
	h.expect("resumed", []any{c.Status, c.FindingCount, c.DismissReason}, []any{cases.Open, 5, ""})
}

func evidence(h hotel) {
	readings := h.cheaper("booking", 10, 1, 7)
	readings[1].Link, readings[0].Board, readings[1].Board = "https://seller.example/lipa", parity.HalfBoard, parity.HalfBoard
	h.Check(append(readings, h.onGoogle("booking", 8, 20000, 18000)...)...)
	c := h.call("PATCH", h.cases("")[0], "", cases.CaseChange{TestBooking: new("AB-123")})
	sheet := servertest.Call[cases.EvidenceSheet](h.Account, "GET", "/cases/"+c.ID.String()+"/evidence", nil)
	h.expect("exhibits", []any{len(sheet.Exhibits), sheet.Exhibits[0].Seller.Terms}, []any{8, []string{"half board"}})
	for _, words := range []string{"same room on the same terms (7 stays)", "Yours: €135.90 (Double, half board)", "https://seller.example/lipa", "And 2 more", "On Google only", "AB-123"} {
		if !strings.Contains(sheet.Complaint.Body, words) {
			h.t.Errorf("no %q in:\n%s", words, sheet.Complaint.Body)
		}
	}
	path := "/findings/" + sheet.Exhibits[7].ID.String() + "/evidence"
	if body := servertest.Call[cases.EvidenceSheet](h.Account, "GET", path, nil).Complaint.Body; strings.Contains(body, "On your own page") {
		h.t.Errorf("a price on Google is claimed for the page:\n%s", body)
	}
	h.Check(h.Pair("booking", 8, 20000, 20000)...)
	h.expect("a complaint once disproved", servertest.Call[cases.EvidenceSheet](h.Account, "GET", path, nil).Complaint, (*cases.Complaint)(nil))
}

func anotherAccount(h hotel) {
	h.Check(h.cheaper("booking", 10, 1, 1)...)
	path, stranger := "/cases/"+h.cases("")[0].ID.String(), h.Server.NewAccount()
	for call, body := range map[string]any{
		"GET " + h.Path + "/cases": nil, "GET " + path: nil, "PATCH " + path: "{}", "GET " + path + "/notes": nil, "GET " + path + "/evidence": nil,
		"POST " + path + "/notes": api.NewCaseNote{Text: "x"}, "POST " + path + "/resume": nil, "POST " + path + "/dismiss": api.CaseDismissal{Until: h.Today},
		"GET /findings/" + h.Findings()[0].ID.String() + "/evidence": nil,
	} {
		method, path, _ := strings.Cut(call, " ")
		status, _ := stranger.Do(method, path, body)
		h.expect(call, status, http.StatusNotFound)
	}
}
