package portal_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheMenus(t *testing.T) {
	servertest.Run(t,
		theSettingsMenuMarksOnePage,
	)
}

func theSettingsMenuMarksOnePage(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	c.get(sourcesPage).shows(t, ".submenu [aria-current]", "Source keys")
	c.get(h.Path+sourcesPage).shows(t, ".submenu [aria-current]", "Sources")
}
