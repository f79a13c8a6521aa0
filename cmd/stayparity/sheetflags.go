package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// sheetFlags is sheet.Options on the command line. Each flag is named after its option.
type sheetFlags struct {
	Direct      string            `placeholder:"COLUMN" help:"The hotel's own column, or its name among the channels."`
	Currency    money.Currency    `placeholder:"CODE" help:"The currency of prices that name none."`
	DateOrder   cell.Order        `placeholder:"ORDER" help:"day-first or month-first."`
	Year        int               `placeholder:"YEAR" help:"The year of the first date that has none."`
	DecimalMark sheet.DecimalMark `placeholder:"MARK" help:"point or comma."`
	Guests      int               `placeholder:"N" help:"The guests where no column says (default: the title's, or 2)."`
	Nights      int               `placeholder:"N" help:"The nights where no column says (default: the title's, or 1)."`
	PricePer    sheet.PricePer    `placeholder:"PERIOD" help:"night or stay: what a longer stay's price is for."`
	ReadAt      chrono.Instant    `placeholder:"TIME" help:"When all the prices were read, in RFC 3339."`
	TimeZone    string            `placeholder:"ZONE" help:"Of the sheet's times (default: the hotel's, or UTC)."`
	Hotel       string            `placeholder:"NAME" help:"Whose prices they are; in import, a hotel's id or name."`

	DirectSource parity.Source `placeholder:"SOURCE" help:"booking_engine (the default), price_list or google."`
	SellerSource parity.Source `placeholder:"SOURCE" help:"seller_page (the default) or google."`

	Sheet    string                `placeholder:"NAME" help:"The only sheet to read."`
	Encoding string                `placeholder:"NAME" help:"Of a text file that is not Unicode, such as windows-1250."`
	Columns  map[string]vocab.Role `placeholder:"COLUMN=ROLE" help:"What a column holds, such as ignore or seller."`
}

func (f sheetFlags) options() sheet.Options { return sheet.Options(f) }

// withFlagHint words a refusal of a spreadsheet in terms of the flag that settles it.
func withFlagHint(err error) error {
	if refusal, ok := errors.AsType[*sheet.Error](err); ok {
		if refusal.Option == "" {
			return err
		}
		return fmt.Errorf("%w; settle it with %s", err, flagWithChoices(refusal))
	}

	if f, ok := errors.AsType[*fault.Error](err); ok && f.Field != "" {
		return fmt.Errorf("%s: %s", flagOf(f.Field), f.Message)
	}
	return err
}

func flagWithChoices(refusal *sheet.Error) string {
	needsQuotes := func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-=._", r) }

	var choices []string
	for _, choice := range refusal.Choices {
		if strings.ContainsFunc(choice, needsQuotes) {
			choice = fmt.Sprintf("%.80q", choice)
		}
		choices = append(choices, choice)
	}
	return strings.TrimSpace(flagOf(string(refusal.Option)) + " " + strings.Join(choices, " or "))
}

// flagOf turns dateOrder into --date-order.
func flagOf(option string) string {
	flag := []rune("--")
	for _, letter := range option {
		if unicode.IsUpper(letter) {
			flag = append(flag, '-')
		}
		flag = append(flag, unicode.ToLower(letter))
	}
	return string(flag)
}
