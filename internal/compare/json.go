package compare

import (
	"bufio"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// jsonReport leaves out the keys that have nothing to say, but for findings.
type jsonReport struct {
	Findings     jsonFindings        `json:"findings"`
	NotCompared  []*Reason           `json:"notCompared,omitempty"`
	SeenOnce     []*Reason           `json:"seenOnce,omitempty"`
	UnknownWords []sheet.UnknownWord `json:"unknownWords,omitempty"`
	Notes        []string            `json:"notes,omitempty"`
}

type jsonFinding struct {
	Hotel       *string        `json:"hotel,omitzero"`
	Seller      parity.Channel `json:"ota"`
	Date        chrono.Date    `json:"stayDate"`
	Nights      int            `json:"nights"`
	Occupancy   int            `json:"occupancy"`
	Trust       parity.Trust   `json:"trust"`
	Currency    money.Currency `json:"currency"`
	DirectPrice money.Minor    `json:"directPriceMinor"`
	SellerPrice money.Minor    `json:"otaPriceMinor"`
	DeltaPct    money.Percent  `json:"deltaPct"`
}

// WriteJSON writes one object.
func (r *Report) WriteJSON(to io.Writer) error {
	report := jsonReport{
		Findings:    jsonFindings{report: r},
		NotCompared: r.NotCompared.List(),
		SeenOnce:    r.SeenOnce.List(),
		Notes:       r.Notes,
	}
	for _, word := range r.UnknownWords {
		word.Text, word.Sheet = printable(word.Text), printable(word.Sheet)
		report.UnknownWords = append(report.UnknownWords, word)
	}

	out := bufio.NewWriter(to)
	encoder := jsontext.NewEncoder(out,
		jsontext.AllowInvalidUTF8(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	if err := json.MarshalEncode(encoder, report); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return out.Flush()
}

// jsonFindings is written one by one, as there may be millions.
type jsonFindings struct{ report *Report }

func (list jsonFindings) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}

	for hotel, f := range list.report.Findings() {
		finding := jsonFinding{
			Seller:      f.Seller,
			Date:        f.Stay.Date,
			Nights:      f.Stay.Nights,
			Occupancy:   f.Stay.Occupancy,
			Trust:       f.Trust,
			Currency:    f.Currency,
			DirectPrice: f.DirectPrice,
			SellerPrice: f.SellerPrice,
			DeltaPct:    f.DeltaPct,
		}
		if list.report.hasSeveralHotels() {
			finding.Hotel = new(printable(hotel))
		}
		if err := json.MarshalEncode(encoder, &finding); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}
