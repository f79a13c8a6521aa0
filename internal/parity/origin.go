package parity

import "github.com/stayparity/stayparity/internal/base/ident"

// OriginKind is a way in which readings arrive, other than the API.
type OriginKind uint8

// The kinds of origin.
const (
	_          OriginKind = iota
	FromImport            // a file
	TypedIn               // by a user, in a confirmation
	FromLink              // a provider that the hotel is linked to
)

// Origin says where a reading came from, so that evidence can name it and so that it can be taken back.
// Its methods accept nil, which stands for the API.
type Origin struct {
	Kind OriginKind `cbor:"1,keyasint"`
	ID   ident.ID   `cbor:"2,keyasint"` // of the import, the confirmation or the link
	File string     `cbor:"3,keyasint,omitempty"`

	// Undated says that the file gave no time, so that the reading has that of the import.
	Undated bool `cbor:"4,keyasint,omitempty"`
}

// String is a clause for users, such as "from the file rates.csv". It is empty for a price that was read directly.
func (o *Origin) String() string {
	switch {
	case o.Is(TypedIn):
		return "typed in"
	case !o.Is(FromImport):
		return ""
	}

	text := "from a file"
	if o.File != "" {
		text = "from the file " + o.File
	}
	if o.Undated {
		text += ", which does not say when it was read"
	}
	return text
}

// Is reports whether the origin is of a kind.
func (o *Origin) Is(kind OriginKind) bool { return o != nil && o.Kind == kind }

// Identity is the origin's ID, and zero for the API.
func (o *Origin) Identity() ident.ID {
	if o == nil {
		return 0
	}
	return o.ID
}

func (o *Origin) file() string {
	if o == nil {
		return ""
	}
	return o.File
}

// matches reports the same import, confirmation or link, whatever the file.
func (o *Origin) matches(other Origin) bool { return o.Is(other.Kind) && o.ID == other.ID }

// isImportAfter reports an import, unless the other origin is the same import or a later one.
func (o *Origin) isImportAfter(other *Origin) bool {
	return o.Is(FromImport) && (!other.Is(FromImport) || o.ID > other.ID)
}
