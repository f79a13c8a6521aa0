package dataforseo

import (
	"cmp"
	"net/http"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/google"
)

// result has the fields of any of the three calls.
type result struct {
	// Of Hotel Info.
	Time   string `json:"datetime"`
	Prices struct {
		Currency string          `json:"currency"`
		CheckIn  string          `json:"check_in"`
		CheckOut string          `json:"check_out"`
		Visitors source.Number   `json:"visitors"`
		Sellers  []row           `json:"items"`
		Calendar []calendarEntry `json:"prices_by_dates"`
	} `json:"prices"`

	// Of a search.
	Hotels []struct {
		ID    string `json:"hotel_identifier"`
		Title string `json:"title"`
		Ad    bool   `json:"is_paid"`
	} `json:"items"`

	// Of the account.
	Money struct {
		Balance source.Number `json:"balance"`
	} `json:"money"`
}

// row is a seller, or a room in its ad.
type row struct {
	Title     string        `json:"title"`
	Nightly   source.Number `json:"price"`
	Currency  string        `json:"currency"`
	Link      string        `json:"url"`
	Ad        bool          `json:"is_paid"`
	Official  bool          `json:"official_site"`
	Guests    source.Number `json:"max_visitors"`
	FreeUntil string        `json:"free_cancellation_until"` // null even on most rates that are free to cancel
	Rooms     []row         `json:"offers"`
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

	if failure := findError(http.StatusOK, body); failure != nil {
		return nil, failure
	}
	if len(reply.Tasks) != 1 {
		return nil, source.Fail(source.BadReply, "it holds %d tasks, not one", len(reply.Tasks))
	}
	return nil, source.Fail(source.NoPrices, "")
}

// parse reads the result of a Hotel Info task.
func parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	found, err := resultOf(body)
	if err != nil {
		return nil, err
	}

	collector, err := found.collect(asked)
	if err != nil {
		return nil, err
	}
	return collector.Readings()
}

func (r *result) collect(asked source.Asked) (*source.Collector, error) {
	if len(r.Hotels) > 0 {
		return nil, google.NoDetails(nil, len(r.Hotels))
	}

	collector, err := source.NewCollector(parity.Google, asked, source.Stated{
		CheckIn:  source.DateIn(r.Prices.CheckIn),
		CheckOut: source.DateIn(r.Prices.CheckOut),
		Adults:   r.Prices.Visitors.Int(),
		At:       source.InstantIn(r.Time),
	})
	if err != nil {
		return nil, err
	}

	for _, seller := range r.Prices.Sellers {
		currency, err := money.ParseCurrency(cmp.Or(seller.Currency, r.Prices.Currency))
		if err != nil {
			continue
		}

		placement := parity.Organic
		if seller.Ad {
			placement = parity.Ad
		}
		seller.sellerEntry(currency).AddTo(collector, placement, currency)
	}
	return collector, nil
}

// sellerEntry leaves out rooms in another currency than the seller's.
func (r row) sellerEntry(currency money.Currency) google.Entry {
	seller := r.entry()
	seller.Seller = r.Title

	for _, room := range r.Rooms {
		if room.Currency != "" && room.Currency != string(currency) {
			continue
		}
		entry := room.entry()
		entry.Room = room.Title
		seller.Rooms = append(seller.Rooms, entry)
	}
	return seller
}

func (r row) entry() google.Entry {
	return google.Entry{
		Official:         r.Official,
		Link:             r.Link,
		Guests:           r.Guests.Int(),
		Nightly:          google.Price{AllIn: r.Nightly},
		FreeCancellation: r.FreeUntil != "",
		FreeUntil:        r.FreeUntil,
	}
}
