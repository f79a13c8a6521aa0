package grid

import (
	"archive/zip"
	"errors"
	"html"
	"io"
	"regexp"
	"strconv"
	"strings"
)

const (
	chunkSize  = 64 << 10
	maxTagText = 1 << 20 // far more than the 32,767 characters that a cell holds
)

// tags walks through the plain XML of sheets and shared text, with which a sheet is read
// in a quarter of the time that encoding/xml takes for its raw tokens alone.
type tags struct {
	name       string // without its prefix; an end tag's starts with a slash
	attributes string
	before     string // the text between the previous tag and this one

	source io.Reader
	chunk  []byte
	rest   string
	read   int64
	err    error
}

func newTags(part *zip.File) *tags {
	source, err := part.Open() // holds nothing that needs closing
	return &tags{source: source, err: err, chunk: make([]byte, min(chunkSize, part.UncompressedSize64+1))}
}

func (t *tags) failure() error {
	if errors.Is(t.err, io.EOF) {
		return nil
	}
	return t.err
}

func (t *tags) next() bool {
	for {
		if start := strings.IndexByte(t.rest, '<'); start >= 0 {
			if length := strings.IndexByte(t.rest[start:], '>'); length > 0 {
				t.split(t.rest[start+1 : start+length])
				t.before, t.rest = t.rest[:start], t.rest[start+length+1:]
				return true
			}
		}
		if len(t.rest) > maxTagText {
			t.err = errors.New("a cell is too long")
		}
		if t.err != nil {
			return false
		}
		var n int
		n, t.err = t.source.Read(t.chunk)
		t.rest, t.read = t.rest+string(t.chunk[:n]), t.read+int64(n)
	}
}

func (t *tags) split(tag string) {
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' ' && (end == 0 || tag[end] != '/'); end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	t.name, t.attributes = tag[start:end], tag[end:]
	if start > 0 && tag[0] == '/' {
		t.name = "/" + t.name
	}
}

// attribute finds one whose name is a single letter, as all of those that matter in rows and cells are.
func (t *tags) attribute(letter string) string {
	all := t.attributes
	for i := 1; i+2 < len(all); i++ {
		if all[i] == letter[0] && all[i+1] == '=' && all[i-1] <= ' ' {
			value := all[i+3:]
			return value[:max(0, strings.IndexByte(value, all[i+2]))]
		}
	}
	return ""
}

// textWithin joins the values and runs of text of the element that has just started. formula is a cell's, if it has one.
func (t *tags) textWithin(element string) (text, formula string) {
	if strings.HasSuffix(t.attributes, "/") {
		return "", ""
	}
	phonetic := false
	for t.next() && (t.name != "/"+element) {
		switch t.name {
		case "rPh", "/rPh":
			phonetic = t.name == "rPh"
		case "/f":
			formula = t.before
		case "/v", "/t":
			if !phonetic && len(text) < chunkSize {
				text += t.before
			}
		}
	}
	return unescape(text), formula
}

// escapedCharacter is how a workbook writes a character that XML cannot hold.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if text = strings.ToValidUTF8(html.UnescapeString(text), "\ufffd"); !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
