package portal

import (
	"strings"

	"github.com/stayparity/stayparity/internal/checklist"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/apify"
)

// stepWords is how a step of the checklist is put to users.
type stepWords struct {
	Title  string
	Advice string
	Action string // the words of its link
	Path   string

	// A step may have a second way.
	OtherAction string
	OtherPath   string
}

const (
	// thisHotel stands for the hotel's own path in a step's.
	thisHotel = "/hotels/{hotel}"

	priceListPage = "/import?directSource=price_list"
)

var wordsOfSteps = map[checklist.Kind]stepWords{
	checklist.OwnPrices: {
		Title:  "Your own prices",
		Advice: "Google’s price names no room or terms. Link your booking engine, or bring a price list.",
		Action: "Link your engine",
		Path:   thisHotel + sourcesPath,

		OtherAction: "Bring a price list",
		OtherPath:   thisHotel + priceListPage,
	},
	checklist.Witness: {
		Title:  "Your price on Google",
		Advice: "It shows that your price list is still current. Without it, the list confirms only when it is new.",
		Action: "Link Google Hotels",
		Path:   thisHotel + sourcesPath,
	},
	checklist.CurrentList: {
		Title:  "A current price list",
		Advice: "Your list is over a week old, or Google shows other prices of yours.",
		Action: "Bring a new list",
		Path:   thisHotel + priceListPage,
	},
	checklist.SellerPage: {
		Title:  "The seller’s own page",
		Advice: "Google can show a price that the seller does not offer. Link your page on Booking.com.",
		Action: "Link the page",
		Path:   thisHotel + sourcesPath + "/" + apify.Provider.Name,
	},
	checklist.Rooms: {
		Title:  "Rooms matched",
		Advice: "A seller calls your rooms by other names. Say which is which.",
		Action: "Match rooms",
		Path:   thisHotel + roomsPage,
	},
	checklist.RatePlans: {
		Title:  "Rate plans matched",
		Advice: "Some prices have only a rate plan’s id. Say what board and cancellation it stands for.",
		Action: "Match rate plans",
		Path:   thisHotel + ratePlansPage,
	},
	checklist.StatedTerms: {
		Title:  "Room and terms on every price",
		Advice: "Some prices leave their room or terms unclear. State them in the file, and say what each column is.",
		Action: "See the imports",
		Path:   thisHotel + "/import",
	},
	checklist.Taxes: {
		Title:  "Taxes and fees",
		Advice: "Some prices are before taxes and others after. Say what comes on top.",
		Action: "Add taxes",
		Path:   thisHotel + taxesPage,
	},
	checklist.ExchangeRate: {
		Title:  "An exchange rate",
		Advice: "Some prices are in a currency for which no rate is known.",
		Action: "Enter the rate",
		Path:   ratesPath,
	},
	checklist.Destination: {
		Title:  "Somewhere to send alerts",
		Advice: "An e-mail address, a chat channel or a webhook that hears at once. A digest does not count.",
		Action: "Set up alerts",
		Path:   thisHotel + alertsPath,
	},
	checklist.SigningKey: {
		Title:  "A signing key",
		Advice: "No webhook is sent until an administrator creates one.",
		Action: "Go to Webhooks",
		Path:   signingKeyPath,
	},
}

// StepWords puts a step of the hotel's checklist into words.
func (v *view) StepWords(kind checklist.Kind) stepWords {
	words := wordsOfSteps[kind]
	words.Path = strings.Replace(words.Path, thisHotel, v.At(""), 1)
	words.OtherPath = strings.Replace(words.OtherPath, thisHotel, v.At(""), 1)
	return words
}

// shortfall is one reason why a finding is not confirmed, with a link to its cure.
type shortfall struct {
	Text   string
	Action string
	Path   string
}

// Shortfalls says what an open finding lacks to be confirmed.
func (v *view) Shortfalls(f *parity.Finding) ([]shortfall, error) {
	lacks, err := v.portal.checklists.OfFinding(v.ctx, v.Actor, v.Hotel.ID, f)
	if err != nil {
		return nil, err
	}

	var all []shortfall
	for _, lack := range lacks {
		cure := v.StepWords(lack.Step)
		if lack.Step == checklist.ByHand {
			cure = stepWords{Action: "Confirm it yourself", Path: findingPath(f.ID) + "/confirm"}
		}
		all = append(all, shortfall{Text: lack.Text, Action: cure.Action, Path: cure.Path})
	}
	return all, nil
}
