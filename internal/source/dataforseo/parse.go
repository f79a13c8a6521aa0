package dataforseo

import (
	"cmp"
	"net/http"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

type result struct {
	Time   string `json:"datetime"`
	Prices struct {
		Currency string        `json:"currency"`
		CheckIn  string        `json:"check_in"`
		CheckOut string        `json:"check_out"`
		Visitors source.Number `json:"visitors"`
		Sellers  []row         `json:"items"`
	} `json:"prices"`
	Hotels []struct { // of a search
		ID    string `json:"hotel_identifier"`
		Title string `json:"title"`
		Ad    bool   `json:"is_paid"`
	} `json:"items"`
}

// row is a seller, or a room in its ad.
type row struct {
	Title     string        `json:"title"`
	Price     source.Number `json:"price"`
	Currency  string        `json:"currency"`
	Link      string        `json:"url"`
	Ad        bool          `json:"is_paid"`
	Official  bool          `json:"official_site"`
	Guests    source.Number `json:"max_visitors"`
	FreeUntil string        `json:"free_cancellation_until"` // null even on most rates that are free to cancel
	Rooms     []row         `json:"offers"`
}

func (r *row) entry() google.Entry {
	return google.Entry{
		Official: r.Official, Link: r.Link, Guests: r.Guests.Int(), Nightly: google.Price{AllIn: r.Price},
		FreeCancellation: r.FreeUntil != "", FreeUntil: r.FreeUntil,
	}
}

func resultOf(body []byte) (*result, error) {
	var reply struct {
		Tasks []struct {
			Results []result `json:"result"`
		} `json:"tasks"`
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	if len(reply.Tasks) == 1 && len(reply.Tasks[0].Results) > 0 {
		return &reply.Tasks[0].Results[0], nil
	}
	if failure := judge(http.StatusOK, body); failure != nil {
		return nil, failure
	}
	if len(reply.Tasks) != 1 {
		return nil, source.Fail(source.BadReply, "it holds %d tasks, not one", len(reply.Tasks))
	}
	return nil, source.Fail(source.NoPrices, "")
}

// Parse reads the result of a Hotel Info task.
func Parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	found, err := resultOf(body)
	if err != nil {
		return nil, err
	}
	if len(found.Hotels) > 0 {
		return nil, google.NoDetails(nil, len(found.Hotels))
	}
	prices := &found.Prices
	sheet, err := asked.Sheet(parity.Google, source.Shown{
		CheckIn: source.DateIn(prices.CheckIn), CheckOut: source.DateIn(prices.CheckOut),
		Adults: prices.Visitors.Int(), At: source.InstantIn(found.Time),
	})
	if err != nil {
		return nil, err
	}
	for _, row := range prices.Sellers {
		currency, err := money.ParseCurrency(cmp.Or(row.Currency, prices.Currency))
		if err != nil {
			continue
		}
		seller, placement := row.entry(), parity.Organic
		if seller.Seller = row.Title; row.Ad {
			placement = parity.Ad
		}
		for _, offer := range row.Rooms {
			if room := offer.entry(); offer.Currency == "" || offer.Currency == string(currency) {
				room.Room = offer.Title
				seller.Rooms = append(seller.Rooms, room)
			}
		}
		google.Add(sheet, placement, currency, seller)
	}
	return sheet.Readings()
}
