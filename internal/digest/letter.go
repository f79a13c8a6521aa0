package digest

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"strings"
	texttemplate "text/template"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/report/overview"
)

var (
	//go:embed letter.html
	htmlSource string
	//go:embed letter.txt
	textSource string

	htmlTemplate = htmltemplate.Must(htmltemplate.New("").Parse(htmlSource))
	textTemplate = texttemplate.Must(texttemplate.New("").Parse(textSource))
)

// letter is a digest in words, which both templates only lay out.
type letter struct {
	Subject, Title, Dateline, Summary string
	Totals                            []total
	Warning                           string
	Hotels                            []hotelPart
	Listed                            []hotelLine // those not given in detail
	Unlisted                          string
	Legend                            []badge
	Open, Settings, Unsubscribe       string // links; the last two may be empty
}

// tone is a colour for text, and one to put behind it.
type tone struct{ Ink, Wash string }

var (
	red, amber, slate = tone{"#b02a1e", "#fdecea"}, tone{"#855200", "#fff3dc"}, tone{"#44525f", "#edf0f3"}
	newsTones         = [kindsOfNews]tone{red, amber, slate, {"#1a6b3a", "#e5f5eb"}}
	trustTones        = [...]tone{parity.SeenOnce: slate, parity.SeenTwice: amber, parity.Confirmed: red}
)

type total struct {
	tone
	Heading string
	Cases   int
}

type hotelLine struct{ Name, Link, Tally, Flag string }

type hotelPart struct {
	hotelLine
	Warning  string
	Sections []section
	More     string
	Remarks  []string
}

type section struct {
	total
	Cards []card
}

type card struct {
	Seller, Headline, Link string
	Badges                 []badge
	Cause, NextStep        string
	Nights, Change         string
	Example, ExampleLink   string
}

type badge struct {
	tone
	Label, Note string
}

func (s *Service) write(d *digest, unsubscribeURL string) (mail.Message, error) {
	l := d.letter(s.Portal)
	l.Unsubscribe = unsubscribeURL
	var html, text strings.Builder
	err := errors.Join(htmlTemplate.Execute(&html, l), textTemplate.Execute(&text, l))
	return mail.Message{Subject: l.Subject, HTML: html.String(), Text: text.String(), Unsubscribe: unsubscribeURL}, err
}

func (d *digest) letter(portal mail.Links) letter {
	first := d.hotels[0]
	l := letter{Title: first.Name, Open: portal.Hotel(first.ID), Settings: portal.Alerts(first.ID)}
	l.Dateline = map[Frequency]string{Daily: "Daily", Weekly: "Weekly"}[d.frequency] + " digest, " + first.Today(d.at).Time().Format("Monday 2 January 2006")

	var cases [kindsOfNews]int
	var shown [len(trustNames)]bool
	var unread int
	for i, r := range d.hotels {
		for kind, n := range r.cases {
			cases[kind] += n
		}
		flag, _ := r.freshness()
		if flag != "" {
			unread++
		}
		switch {
		case len(d.hotels) == 1 || len(r.items) > 0 && len(l.Hotels) < maxHotelsInDetail:
			l.Hotels = append(l.Hotels, d.part(r, portal, &shown))
		case i < maxHotelsListed:
			l.Listed = append(l.Listed, r.line(portal))
		}
	}
	for kind, n := range cases {
		l.Totals = append(l.Totals, total{newsTones[kind], headings[kind], n})
	}
	for trust := parity.Confirmed; trust >= parity.SeenOnce; trust-- {
		if shown[trust] {
			l.Legend = append(l.Legend, badge{trustTones[trust], trustNames[trust], trustNotes[trust]})
		}
	}

	var summary phrases
	summary.addIf(tally(cases) != "", "%s", tally(cases))
	if flag, _ := first.freshness(); len(d.hotels) == 1 {
		summary.addIf(flag != "", "%s", strings.ToLower(flag))
	} else {
		l.Title, l.Open, l.Settings = prose.Count(len(d.hotels), "hotel"), portal.Home(), ""
		summary.addIf(unread > 0, "no fresh comparison at %s", prose.Count(unread, "hotel"))
		if unread > 0 {
			l.Warning = fmt.Sprintf("Prices are stale, missing or not comparable at %s, so this digest cannot tell whether sellers undercut you there now.", prose.Count(unread, "hotel"))
		}
		if rest := len(d.hotels) - len(l.Hotels) - len(l.Listed); rest > 0 {
			l.Unlisted = fmt.Sprintf("And %s in the portal. The totals above count all.", prose.Count(rest, "more hotel"))
		}
	}
	l.Summary = cmp.Or(strings.Join(summary, "; "), "no undercuts to report")
	l.Subject = l.Title + ": " + l.Summary
	return l
}

func (r *report) line(portal mail.Links) hotelLine {
	line := hotelLine{Name: r.Name, Link: portal.Hotel(r.ID), Tally: tally(r.cases)}
	if line.Flag, _ = r.freshness(); line.Flag == "" && line.Tally == "" {
		line.Tally = "nothing to report"
	}
	return line
}

// part notes in shown which levels of trust it has used.
func (d *digest) part(r *report, portal mail.Links, shown *[len(trustNames)]bool) hotelPart {
	part := hotelPart{hotelLine: r.line(portal), Remarks: r.remarks()}
	_, part.Warning = r.freshness()
	rest := r.cases
	for i, it := range r.items {
		if i == 0 || it.news != r.items[i-1].news {
			part.Sections = append(part.Sections, section{total: total{newsTones[it.news], headings[it.news], r.cases[it.news]}})
		}
		c := card{Seller: seller.Name(it.example.Seller), Headline: it.headline(), Link: portal.Case(it.example.Case), Nights: it.nightsInWords(), Change: it.change()}
		if it.news != isFixed {
			c.Example, c.ExampleLink = it.exampleInWords(), portal.Finding(it.example.ID)
			if it.cause.Cause != cause.Unknown {
				c.Cause = it.cause.Label + "."
				if it.news != isStillOpen {
					c.NextStep = it.cause.NextStep
				}
			}
			if overview.IsStale(it.seenAt, d.at) {
				c.Nights += " · last seen " + timeInWords(it.seenAt, r.Zone())
			}
		}
		for trust := parity.Confirmed; trust >= parity.SeenOnce; trust-- {
			if n := it.byTrust[trust]; n > 0 {
				b := badge{tone: trustTones[trust], Label: trustNames[trust]}
				if n < it.findings {
					b.Label += fmt.Sprintf(" × %d", n)
				}
				if it.news == isFixed {
					b.tone = slate
				}
				c.Badges, shown[trust] = append(c.Badges, b), true
			}
		}
		last := &part.Sections[len(part.Sections)-1]
		last.Cards = append(last.Cards, c)
		rest[it.news]--
	}
	part.More = tally(rest)
	return part
}
