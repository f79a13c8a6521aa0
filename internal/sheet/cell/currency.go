package cell

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Sign is an ISO 4217 code, or a sign that several currencies share, such as $. Empty means none.
type Sign string

var signs = map[string]Sign{
	"€": "EUR", "euro": "EUR", "euros": "EUR", "eura": "EUR", "£": "GBP", "Kč": "CZK", "kc": "CZK", "korun": "CZK", "korunach": "CZK", "zl": "PLN", "ft": "HUF", "lei": "RON",
	"fr": "CHF", "sfr": "CHF", "₹": "INR", "₺": "TRY", "₽": "RUB", "₴": "UAH", "₪": "ILS", "₩": "KRW", "฿": "THB", "₫": "VND", "₱": "PHP", "円": "JPY",
	"us$": "USD", "$us": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD", "s$": "SGD", "hk$": "HKD", "mx$": "MXN", "r$": "BRL",
	"$": "$", "kr": "kr", "¥": "¥",
}

var sharedSigns = map[Sign][]money.Currency{
	"$":  {"USD", "CAD", "AUD", "MXN", "NZD", "SGD", "HKD", "ARS", "CLP", "COP", "UYU", "DOP", "TWD", "BRL", "JMD", "BBD", "BSD", "BZD", "XCD", "FJD", "NAD", "TTD", "CUP"},
	"kr": {"SEK", "NOK", "DKK", "ISK"},
	"¥":  {"JPY", "CNY"},
}

// ParseSign reads a text that is nothing but a currency's code or sign.
func ParseSign(text string) Sign {
	if sign, found := signs[text]; found || text == "" || len(text) > 12 {
		return sign
	}
	if len(text) == 3 && money.Currency(text).Valid() {
		return Sign(strings.Clone(text))
	}
	text = strings.TrimSuffix(parity.Fold(norm.NFKC.String(text)), ".")
	if code, err := money.ParseCurrency(text); err == nil {
		return Sign(code)
	}
	return signs[text]
}

// Currency is the one that the sign stands for, or empty if it could be several.
func (s Sign) Currency() money.Currency {
	if len(s) != 3 {
		return ""
	}
	return money.Currency(s)
}

// Candidates is the currencies that share the sign, the commonest first.
func (s Sign) Candidates() []money.Currency { return sharedSigns[s] }

// Allows reports whether the sign, or the lack of one, could stand for the currency.
func (s Sign) Allows(currency money.Currency) bool {
	return currency != "" && (s == "" || s.Currency() == currency || slices.Contains(sharedSigns[s], currency))
}

var signShape = regexp.MustCompile(`[\pL\pM]*\p{Sc}|[\pL\pM]+(\.\pL+)*`)

// Codes and signs that are also words or names count only where nothing else could be meant.
var (
	alsoWords = []string{"all", "top", "try", "cup", "mad", "pen", "bob", "gel", "sos", "mop", "ron", "lak", "ft", "fr", "lei", "euro", "kr", "bam", "cop", "rub", "amd", "std"}
	lowerCase = []Sign{"EUR", "USD", "GBP", "CZK", "CHF", "PLN", "HUF"}
	unitWords = []string{"(", "[", "in", "en", "v", ":", "|", ","}
)

// CutSigns finds the currencies in a title or a heading, and returns the text without them.
func CutSigns(text string) (rest string, found []Sign) {
	text = text[:min(len(text), 1000)]
	var kept strings.Builder
	end := 0
	for _, at := range signShape.FindAllStringIndex(text, -1) {
		word, before, after := text[at[0]:at[1]], strings.TrimSpace(text[:at[0]]), strings.TrimLeft(text[at[1]:], " )].")
		sign, folded := ParseSign(word), parity.Fold(word)
		isUnit := after == "" && (before == "" && word == string(sign) || slices.ContainsFunc(unitWords, func(w string) bool { return strings.HasSuffix(before, w) }))
		switch {
		case sign == "", slices.Contains(alsoWords, folded) && (!isUnit || folded == "all" || folded == "fr" || folded == "std" || folded == "top"):
			continue
		case signs[folded] == "" && word != string(sign) && !slices.Contains(lowerCase, sign):
			continue
		}
		kept.WriteString(text[end:at[0]])
		if end = at[1]; !slices.Contains(found, sign) {
			found = append(found, sign)
		}
	}
	return strings.Trim(emptyBrackets.ReplaceAllString(kept.String()+text[end:], ""), " ,_-"), found
}

var emptyBrackets = regexp.MustCompile(`[(\[]\s*(in|en|v)?\s*[)\]]`)
