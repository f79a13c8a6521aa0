package parity

// Trust is how sure an undercut is. A higher one is surer.
type Trust uint8

// The levels of trust.
const (
	_ Trust = iota
	SeenOnce
	SeenTwice
	Confirmed
)

var trustNames = enumNames[Trust]{"", "seen_once", "seen_twice", "confirmed"}

func (t Trust) String() string                   { return trustNames[t] }
func (Trust) Names() []string                    { return trustNames.all() }
func (t Trust) MarshalText() ([]byte, error)     { return []byte(t.String()), nil }
func (t *Trust) UnmarshalText(text []byte) error { return trustNames.parse(text, t) }

// Status says whether a finding is open, or why it closed.
type Status uint8

// The statuses.
const (
	_ Status = iota
	Open
	Fixed
	NotReproduced
	Lapsed
	Expired
	Dismissed
	Withdrawn
)

var statusNames = enumNames[Status]{
	"", "open", "fixed", "not_reproduced", "lapsed", "expired", "dismissed", "withdrawn",
}

func (s Status) String() string                   { return statusNames[s] }
func (Status) Names() []string                    { return statusNames.all() }
func (s Status) MarshalText() ([]byte, error)     { return []byte(s.String()), nil }
func (s *Status) UnmarshalText(text []byte) error { return statusNames.parse(text, s) }
