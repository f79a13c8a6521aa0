package hotel

import (
	"regexp"
	"sync"
	"time"
	_ "time/tzdata" // the binary must know every zone on any machine

	"github.com/stayparity/stayparity/internal/base/fault"
)

// loadedZones holds each zone by its name, because loading one reads and parses a file.
var loadedZones sync.Map

// zoneName leaves out names such as posix/Europe/Prague and localtime, which load only on some machines.
var zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$`)

// LoadZone finds a time zone by its IANA name. With its error comes UTC.
func LoadZone(name string) (*time.Location, error) {
	if zone, known := loadedZones.Load(name); known {
		return zone.(*time.Location), nil
	}

	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" || !zoneName.MatchString(name) {
		return time.UTC, fault.Field("timezone", "%.60q is not an IANA time zone, such as Europe/Prague", name)
	}

	loadedZones.Store(name, zone)
	return zone, nil
}
