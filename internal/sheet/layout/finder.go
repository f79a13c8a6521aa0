package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Hints is what the user and the caller have said about a file.
type Hints struct {
	Direct    string                // the hotel's own column, or its name among the channels
	Roles     map[string]vocab.Role // by heading, letter or name
	PriceList bool                  // a table that names no channel holds the hotel's own prices
	Hotels    []string              // names that are known to be hotels'
}

// Finder finds the layouts of one file.
type Finder struct {
	directKey string
	roles     map[string]vocab.Role // by vocab.Key
	priceList bool
	hotels    map[string]string // by vocab.Key

	foundDirect bool
	names       map[string]vocab.Name
}

// NewFinder starts on a file.
func NewFinder(hints Hints) *Finder {
	f := &Finder{
		directKey: vocab.Key(hints.Direct),
		roles:     map[string]vocab.Role{},
		priceList: hints.PriceList,
		hotels:    map[string]string{},
		names:     map[string]vocab.Name{},
	}

	for name, role := range hints.Roles {
		if role != vocab.Unknown {
			f.roles[vocab.Key(name)] = role
		}
	}
	for _, name := range hints.Hotels {
		f.hotels[vocab.Key(name)] = name
	}
	return f
}

// FoundDirect reports whether a heading or a name has matched the hint Direct.
func (f *Finder) FoundDirect() bool { return f.foundDirect }

// ChosenRole is what the user said of a heading, a name or a title, or empty.
func (f *Finder) ChosenRole(text string) vocab.Role {
	if f.directKey == "" && len(f.roles) == 0 {
		return ""
	}

	bare, _ := cell.CutSigns(text)
	return cmp.Or(f.roleByKey(vocab.Key(text)), f.roleByKey(vocab.Key(bare)))
}

func (f *Finder) roleByKey(key string) vocab.Role {
	switch key {
	case "":
		return ""
	case f.directKey:
		f.foundDirect = true
		return vocab.Direct
	}
	return f.roles[key]
}

// maxNames keeps the names that have been read from growing with the file.
const maxNames = 100_000

// Name reads a heading or a label as a channel.
func (f *Finder) Name(text string) vocab.Name {
	if name, known := f.names[text]; known {
		return name
	}
	if len(f.names) == maxNames {
		clear(f.names)
	}

	text = strings.Clone(text)
	bare, _ := cell.CutSigns(text)
	f.names[text] = vocab.ReadName(bare)
	return f.names[text]
}

// KnownHotel is the known hotel that a title or a sheet's name is about, or empty. Words such as "rates" may
// stand around its name, but none that could make it another hotel's.
func (f *Finder) KnownHotel(text string) string {
	const longest = 20 // words

	words := vocab.Words(text)
	if len(f.hotels) == 0 || len(words) > longest {
		return ""
	}

	for length := len(words); length > 0; length-- {
		for start := range len(words) - length + 1 {
			name, found := f.hotels[strings.Join(words[start:start+length], "")]
			if !found {
				continue
			}
			telling := vocab.TellingWords(name)
			if length == len(words) || len(telling) > 0 && slices.Equal(telling, vocab.TellingWords(text)) {
				return name
			}
		}
	}
	return ""
}
