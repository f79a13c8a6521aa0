package grid

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// decode turns a file into UTF-8. decodedFrom is the code page, if the file needed one.
func decode(content, codePage string) (text, decodedFrom string, err error) {
	codePage = cmp.Or(codePage, DefaultCodePage)
	encoding, err := htmlindex.Get(codePage)
	if err != nil {
		return "", "", fault.Field("encoding", "%.40q is not an encoding, such as windows-1250", codePage)
	}

	text = content
	if !utf8.ValidString(content) {
		text, _, err = transform.String(textunicode.BOMOverride(encoding.NewDecoder()), content)
		if err != nil {
			return "", "", fault.Field("encoding", "the file is not %s text", codePage)
		}
		if !hasByteOrderMark(content) {
			decodedFrom, _ = htmlindex.Name(encoding) // every encoding from the index has a name
		}
	}

	if strings.Count(text[:min(len(text), 1024)], "\x00") > 8 {
		return "", "", fault.New(fault.Invalid, "this is not a CSV, TSV or XLSX file; save it as one of those")
	}
	if word := garbledWord(text, decodedFrom); word != "" {
		return "", "", fault.Field("encoding",
			"the file does not seem to be %s text, in which it has %.40q; "+
				"name its encoding, such as %s, or save it as UTF-8",
			decodedFrom, word, anotherCodePage(decodedFrom))
	}
	return strings.TrimPrefix(text, "\ufeff"), decodedFrom, nil
}

func hasByteOrderMark(content string) bool {
	return slices.ContainsFunc([]string{"\xff\xfe", "\xfe\xff", "\xef\xbb\xbf"}, func(mark string) bool {
		return strings.HasPrefix(content, mark)
	})
}

func anotherCodePage(than string) string {
	if than == DefaultCodePage {
		return "windows-1250"
	}
	return DefaultCodePage
}

// alphabets has the accented letters of each language that a code page serves. Nearly any bytes decode in any
// code page, so the sign of a wrong one is a word that no language can spell.
var alphabets = map[string][]string{
	"windows-1252": {
		"àâæçéèêëîïôœùûüÿ", // French
		"äöüßé",            // German
		"áéíñóúüºª",        // Spanish
		"àçéèíïòóúü",       // Catalan
		"àéèìíòóùúºª",      // Italian
		"áàâãçéêíóôõúºª",   // Portuguese
		"áéèëíïóöúü",       // Dutch
		"åæéø",             // Danish and Norwegian
		"åäéöõüšž",         // Swedish, Finnish and Estonian
		"áæðéíóöúýþ",       // Icelandic
	},
	"windows-1250": {
		"áčďéěíňóřšťúůýž",   // Czech
		"áäčďéíĺľňóôŕšťúýž", // Slovak
		"ąćęłńóśźż",         // Polish
		"áéíóöőúüű",         // Hungarian
		"čćđšž",             // Croatian and Slovene
		"ăâîşţ",             // Romanian
		"çë",                // Albanian
		"äöüßé",             // German
	},
}

// garbledWord is the first word which shows that the text was decoded from the wrong code page, if there is one.
func garbledWord(text, codePage string) string {
	if codePage == "" {
		return ""
	}

	for word := range strings.FieldsFuncSeq(text, endsWord) {
		if strings.ContainsRune(word, utf8.RuneError) || !canBeSpelt(word, alphabets[codePage]) {
			return word
		}
	}
	return ""
}

// endsWord keeps within a word what a wrong code page makes of letters, such as the ³ for a Polish ł.
func endsWord(r rune) bool {
	return !unicode.IsLetter(r) && !strings.ContainsRune("\ufffd³¹¾", r)
}

func canBeSpelt(word string, alphabets []string) bool {
	accented := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return -1
		}
		return unicode.ToLower(r)
	}, word)

	isUnit := word == accented && utf8.RuneCountInString(word) == 1 || word == "m³"
	if accented == "" || isUnit || alphabets == nil {
		return true
	}
	return slices.ContainsFunc(alphabets, func(alphabet string) bool { return strings.Trim(accented, alphabet) == "" })
}
