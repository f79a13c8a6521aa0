package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Sign is an ISO 4217 code, or a sign that several currencies share, such as $. Empty means none.
type Sign string

// everydaySigns are the spellings that Unicode's tables lack, and those that almost always mean one currency.
var everydaySigns = map[string]Sign{
	"€": "EUR", "euro": "EUR", "euros": "EUR", "eura": "EUR",
	"kc": "CZK", "korun": "CZK", "korunach": "CZK",
	"£": "GBP", "zl": "PLN", "fr": "CHF", "sfr": "CHF", "tl": "TRY", "₩": "KRW", "лв": "BGN", "грн": "UAH",
	"円": "JPY", "원": "KRW", "đ": "VND", "元": "CNY", "rmb": "CNY", "baht": "THB", "ksh": "KES", "s/": "PEN",
	"us$": "USD", "$us": "USD", "u$s": "USD", "c$": "CAD", "au$": "AUD", "s$": "SGD",
	"$": "$", "kr": "kr", "¥": "¥", "rs": "Rs", "dh": "Dh", "dhs": "Dh",
}

// sharedSigns lists each one's currencies, the commonest first.
var sharedSigns = map[Sign][]money.Currency{
	"$": {
		"USD", "CAD", "AUD", "MXN", "NZD", "SGD", "HKD", "ARS", "CLP", "COP", "UYU", "DOP",
		"TWD", "BRL", "JMD", "BBD", "BSD", "BZD", "XCD", "FJD", "NAD", "TTD", "CUP",
	},
	"kr": {"SEK", "NOK", "DKK", "ISK"},
	"¥":  {"JPY", "CNY"},
	"Rs": {"INR", "LKR", "NPR", "PKR", "MUR", "SCR"},
	"Dh": {"AED", "MAD"},
}

// signs is every spelling that we know, by signKey.
var signs = allSigns()

func allSigns() map[string]Sign {
	all := map[string]Sign{}
	for query := currency.Query(); query.Next(); {
		code := Sign(query.Unit().String())
		for _, symbol := range []currency.Formatter{currency.Symbol, currency.NarrowSymbol} {
			key := signKey(fmt.Sprint(symbol(query.Unit())))
			if earlier, taken := all[key]; taken && earlier != code {
				all[key] = "" // shared, and not in sharedSigns: the user is asked
			} else if !isOneLetter(key) && key != signKey(string(code)) && money.Currency(code).Valid() {
				all[key] = code
			}
		}
	}

	for key, sign := range everydaySigns {
		all[signKey(key)] = sign
	}
	return all
}

// isOneLetter reports a sign such as K or Q, which beside a number is more often something else.
func isOneLetter(key string) bool {
	first, size := utf8.DecodeRuneInString(key)
	return size == len(key) && unicode.IsLetter(first)
}

func signKey(text string) string {
	folded := parity.Fold(norm.NFKC.String(text))
	return strings.TrimSuffix(strings.ReplaceAll(folded, " ", ""), ".")
}

// ParseSign reads a text that is nothing but a currency's code or sign.
func ParseSign(text string) Sign {
	const longest = 12 // bytes
	if text == "" || len(text) > longest {
		return ""
	}
	if sign, found := signs[text]; found {
		return sign
	}
	if Sign(text).Currency().Valid() {
		return Sign(strings.Clone(text))
	}

	key := signKey(text)
	if code, err := money.ParseCurrency(key); err == nil {
		return Sign(code)
	}
	return signs[key]
}

// Currency is the one that the sign stands for, or empty if it could be several.
func (s Sign) Currency() money.Currency {
	if len(s) != len("EUR") {
		return ""
	}
	return money.Currency(s)
}

// Candidates is the currencies that share the sign, the commonest first.
func (s Sign) Candidates() []money.Currency { return sharedSigns[s] }

// Allows reports whether the sign, or the lack of one, could stand for the currency.
func (s Sign) Allows(currency money.Currency) bool {
	if currency == "" {
		return false
	}
	return s == "" || s.Currency() == currency || slices.Contains(sharedSigns[s], currency)
}

// AddSigns adds those that the list does not have yet.
func AddSigns(list []Sign, more ...Sign) []Sign {
	for _, sign := range more {
		if sign != "" && !slices.Contains(list, sign) {
			list = append(list, sign)
		}
	}
	return list
}

var (
	signShape     = regexp.MustCompile(`[\pL\pM]*\p{Sc}|[\pL\pM]+(\.\pL+)*`)
	emptyBrackets = regexp.MustCompile(`[(\[]\s*(in|en|v)?\s*[)\]]`)
	beforeUnit    = regexp.MustCompile(`([(\[:|,]|\b(in|en|v))$`)
)

// CutSigns finds the currencies in a title or a heading, and returns the text without them.
func CutSigns(text string) (rest string, found []Sign) {
	text = text[:min(len(text), longestTitle)]

	var kept strings.Builder
	end := 0
	for _, at := range signShape.FindAllStringIndex(text, -1) {
		if sign := signWithin(text[:at[0]], text[at[0]:at[1]], text[at[1]:]); sign != "" {
			found = AddSigns(found, sign)
			kept.WriteString(text[end:at[0]])
			end = at[1]
		}
	}
	kept.WriteString(text[end:])

	return strings.Trim(emptyBrackets.ReplaceAllString(kept.String(), ""), " ,_-"), found
}

// Many codes and signs are words or names too.
var (
	neverInTitles = strings.Fields("all fr std top")
	onlyAsUnits   = strings.Fields("try cup mad pen bob gel sos mop ron lak bam cop rub amd euro")
	inAnySpelling = strings.Fields("eur usd gbp czk chf pln huf euros eura kc korun korunach zl sfr")
)

// signWithin reads one word of a title as a currency, where it can hardly be anything else.
func signWithin(before, word, after string) Sign {
	sign, key := ParseSign(word), signKey(word)
	isCode := word == string(sign.Currency())
	isSymbol := strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Latin, r) && r != '.' })

	before = strings.TrimSpace(before)
	endsTitle := strings.TrimLeft(after, " )].") == ""
	isUnit := endsTitle && (before == "" && isCode || beforeUnit.MatchString(before))

	switch {
	case slices.Contains(neverInTitles, key):
		return ""
	case isSymbol, slices.Contains(inAnySpelling, key), isCode && !slices.Contains(onlyAsUnits, key):
		return sign
	case isUnit && (isCode || signs[key] != ""):
		return sign
	}
	return ""
}
