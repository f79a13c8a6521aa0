package source

import (
	"bytes"
	"io"
	"math/big"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// MaxReply is the size limit of a reply, in bytes. The largest real one, a Booking.com page, has about 2.5 MB.
const MaxReply = 16 << 20

// ReadReply reads a whole reply, up to the limit, and drops its byte order mark.
func ReadReply(reply io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(reply, MaxReply+1))
	if len(body) > MaxReply {
		return nil, Fail(BadReply, "it is larger than %d MiB", MaxReply>>20)
	}
	return bytes.TrimPrefix(body, []byte("\ufeff")), err
}

// LenientJSON accepts JSON as providers send it.
var LenientJSON = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Decode reads a JSON reply. Types name only the fields they need, since the others change without notice.
func Decode(reply []byte, into any) error {
	if err := json.Unmarshal(reply, into, LenientJSON); err != nil {
		return UnknownForm(fault.FromJSON(err))
	}
	return nil
}

// UnknownForm is the failure of a reply that a decoder refused.
func UnknownForm(err error) *Error {
	return Fail(BadReply, "it is not in the form that this provider sends").Quoting(err.Error())
}

// Number is a number or an id, which providers send with or without quotes. Null is empty.
type Number string

// UnmarshalJSON keeps the digits, so that no price passes through a float.
func (n *Number) UnmarshalJSON(value []byte) error {
	if jsontext.Value(value).Kind() == '0' { // the kind of every number
		*n = Number(value)
		return nil
	}
	return json.Unmarshal(value, (*string)(n), LenientJSON)
}

// Int is zero for anything but a whole number.
func (n Number) Int() int {
	whole, _ := strconv.Atoi(string(n))
	return whole
}

// Sign is -1, 0 or 1, and false for what is absent or not a number.
func (n Number) Sign() (int, bool) {
	exact, err := money.ParseDecimal(string(n))
	if err != nil {
		return 0, false
	}
	return exact.Sign(), true
}

// IsPrice reports a number above zero. An engine's rate of zero is one that was never set, or is not for sale.
func (n Number) IsPrice() bool {
	sign, _ := n.Sign()
	return sign > 0
}

// Price adds amounts up, and rounds once. The first must be above zero, and the others may be absent.
// Otherwise, or if any is not a number, there is no price: zero.
func Price(currency money.Currency, base Number, extras ...Number) money.Minor {
	total, err := money.ParseDecimal(string(base))
	if err != nil || total.Sign() <= 0 {
		return 0
	}

	for _, extra := range extras {
		if extra == "" {
			continue
		}
		amount, err := money.ParseDecimal(string(extra))
		if err != nil || amount.Sign() < 0 {
			return 0
		}
		total.Add(total, amount)
	}
	return ToMinor(currency, total)
}

// ToMinor rounds an amount in whole units. It is zero for one that no price can be.
func ToMinor(currency money.Currency, amount *big.Rat) money.Minor {
	minor := new(big.Rat).Mul(amount, currency.Unit().Exact())
	if minor.Sign() <= 0 || minor.Cmp(money.MaxMinor.Exact()) > 0 {
		return 0
	}
	return money.Round(minor)
}

// Currency reads the code that a reply states.
func Currency(code string) (money.Currency, error) {
	currency, err := money.ParseCurrency(code)
	if err != nil {
		return "", Fail(BadReply, "its currency is missing or unknown")
	}
	return currency, nil
}

// DateIn is the day that a date or timestamp starts with, or zero.
func DateIn(text string) chrono.Date {
	date, _ := chrono.ParseDate(text[:min(len(text), len(time.DateOnly))])
	return date
}

// InstantIn reads a time in any of the providers' spellings, or gives zero.
func InstantIn(text string) chrono.Instant {
	for _, layout := range []string{time.RFC3339, time.DateTime + " UTC", time.DateTime + " -07:00"} {
		if parsed, err := time.Parse(layout, text); err == nil {
			return max(0, chrono.InstantOf(parsed))
		}
	}
	return 0
}
