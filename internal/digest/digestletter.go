package digest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
)

var sectionTones = [sectionCount]tone{isNew: red, isWorse: amber, isStillOpen: slate, isFixed: green}

// trusts are in the order in which a card and the legend show them.
var trusts = []parity.Trust{parity.Confirmed, parity.SeenTwice, parity.SeenOnce}

var trustBadges = map[parity.Trust]badge{
	parity.Confirmed: {
		tone:  red,
		Label: "Rate disparity",
		Note:  "confirmed on the seller’s own page, for the same room and terms.",
	},
	parity.SeenTwice: {
		tone:  amber,
		Label: "Cheaper on Google",
		Note:  "seen twice on Google Hotels. Not confirmed on the seller’s page.",
	},
	parity.SeenOnce: {
		tone:  slate,
		Label: "Seen once",
		Note:  "one sighting, or terms that may differ. Not confirmed.",
	},
}

// digestLetter is a digest in words.
type digestLetter struct {
	frame
	IsOfSeveral bool
	Tiles       []tile
	Warning     string
	Hotels      []hotelPart
	Listed      []hotelLine // those not given in detail
	Unlisted    string
}

type hotelLine struct{ Name, Link, Tally, Flag string }

type hotelPart struct {
	hotelLine
	Warnings  []string
	Sections  []sectionPart
	More      string
	Leaks     []string
	LeaksLink string
	Remarks   []string
}

type sectionPart struct {
	tile
	Cards []card
}

// card is one case.
type card struct {
	Seller, Headline, Link string
	Badges                 []badge
	Nights, Change         string
	Cause, NextStep        string
	Example, ExampleLink   string
	Notes                  []string
}

func (d *draft) digestLetter(links mail.Links) digestLetter {
	hotels := slices.SortedFunc(maps.Values(d.news), morePressing)

	kind := "Weekly"
	if d.frequency == Daily {
		kind = "Daily"
	}
	letter := digestLetter{IsOfSeveral: len(hotels) > 1}
	letter.frame = d.frameFor(links, hotels[0].Hotel, len(hotels))
	letter.Dateline = kind + " digest, " + d.today.Time().Format("Monday 2 January 2006")

	var inDetail []*hotelNews
	for i, news := range hotels {
		switch {
		case !letter.IsOfSeveral || (news.needsDetail() && len(inDetail) < maxHotelsInDetail):
			inDetail = append(inDetail, news)
			letter.Hotels = append(letter.Hotels, d.hotelPart(news, links))
		case i < maxHotelsListed:
			letter.Listed = append(letter.Listed, news.line(links))
		}
	}
	if rest := len(hotels) - len(letter.Hotels) - len(letter.Listed); rest > 0 {
		letter.Unlisted = "And " + prose.Count(rest, "more hotel") + " in the portal. The totals above count all."
	}

	letter.Legend = legendOf(inDetail)
	letter.sumUp(hotels)
	return letter
}

// frameFor gives a letter its title and links. first is its only hotel, if it has just one.
func (d *draft) frameFor(links mail.Links, first hotel.Hotel, hotels int) frame {
	head := frame{Title: first.Name, Open: links.Hotel(first.ID), Settings: links.Alerts(first.ID)}
	if hotels > 1 {
		head = frame{Title: prose.Count(hotels, "hotel"), Open: links.Home()}
	}
	if d.isGroup {
		head.Settings = links.Digests()
	}
	return head
}

func (n *hotelNews) needsDetail() bool { return len(n.items) > 0 || len(n.coming.NeedList) > 0 }

// sumUp sets the tiles, the summary and the subject.
func (l *digestLetter) sumUp(hotels []*hotelNews) {
	var cases caseCounts
	var flags []string
	var needLists int
	for _, news := range hotels {
		for section, count := range news.cases {
			cases[section] += count
		}
		if flag, _ := news.freshness(); flag != "" {
			flags = append(flags, flag)
		}
		if len(news.coming.NeedList) > 0 {
			needLists++
		}
	}
	for section, count := range cases {
		l.Tiles = append(l.Tiles, tile{tone: sectionTones[section], Heading: headings[section], Count: count})
	}

	var summary phrases
	summary.addIf(cases.inWords() != "", "%s", cases.inWords())
	if len(flags) > 0 && l.IsOfSeveral {
		where := prose.Count(len(flags), "hotel")
		summary = append(summary, "no fresh comparison at "+where)
		l.Warning = "Prices are stale, missing or not comparable at " + where +
			", so this digest cannot tell whether sellers undercut you there now."
	} else if len(flags) > 0 {
		summary = append(summary, strings.ToLower(flags[0]))
	}
	summary.addIf(needLists > 0, "%s to renew", prose.Count(needLists, "price list"))

	l.Summary = cmp.Or(strings.Join(summary, "; "), "no undercuts to report")
	l.Subject = l.Title + ": " + l.Summary
}

// legendOf explains the levels of trust that the cards show.
func legendOf(hotels []*hotelNews) []badge {
	shown := map[parity.Trust]bool{}
	for _, news := range hotels {
		for _, it := range news.items {
			for trust := range it.byTrust {
				shown[trust] = true
			}
		}
	}

	var legend []badge
	for _, trust := range trusts {
		if shown[trust] {
			legend = append(legend, trustBadges[trust])
		}
	}
	return legend
}

func (n *hotelNews) line(links mail.Links) hotelLine {
	flag, _ := n.freshness()
	if flag == "" && len(n.coming.NeedList) > 0 {
		flag = "Price list out of date"
	}

	var tally phrases
	tally.addIf(n.cases.inWords() != "", "%s", n.cases.inWords())
	tally.addIf(n.withdrawn > 0, "%s withdrawn", prose.Count(n.withdrawn, "finding"))
	tally.addIf(len(n.leaksInWords()) > 0, "other leaks")
	tally.addIf(len(tally) == 0 && flag == "", "nothing to report")
	return hotelLine{Name: n.Name, Link: links.Hotel(n.ID), Tally: strings.Join(tally, ", "), Flag: flag}
}

func (d *draft) hotelPart(news *hotelNews, links mail.Links) hotelPart {
	_, warning := news.freshness()
	part := hotelPart{
		hotelLine: news.line(links),
		Warnings:  []string{warning, news.listRequest()},
		Leaks:     news.leaksInWords(),
		LeaksLink: links.Leaks(news.ID),
		Remarks:   news.remarks(),
	}

	notShown := news.cases
	for section := range sectionCount {
		var cards []card
		for _, it := range news.items {
			if it.section == section {
				cards = append(cards, d.card(news, it, links))
			}
		}
		if len(cards) == 0 {
			continue
		}

		heading := tile{tone: sectionTones[section], Heading: headings[section], Count: news.cases[section]}
		part.Sections = append(part.Sections, sectionPart{tile: heading, Cards: cards})
		notShown[section] -= len(cards)
	}
	part.More = notShown.inWords()
	return part
}

func (d *draft) card(news *hotelNews, it *item, links mail.Links) card {
	c := card{
		Seller:   it.example.Seller.Name(),
		Headline: it.headline(),
		Link:     links.Case(it.example.Case),
		Badges:   it.badges(),
		Nights:   it.nightsInWords(),
		Change:   it.change(),
	}
	if it.section == isFixed {
		return c
	}

	c.Example = it.exampleInWords()
	c.Notes = it.exampleNotes()
	c.ExampleLink = links.Finding(it.example.ID)
	if report.IsStale(it.seenAt, d.at) {
		c.Nights += " · last seen " + timeInWords(it.seenAt, news.Zone())
	}

	if guess := news.causes[it.example.Case]; guess.Cause != cause.Unknown {
		c.Cause = guess.Label + "."
		if it.section != isStillOpen {
			c.NextStep = guess.NextStep
		}
	}
	return c
}

func (it *item) badges() []badge {
	var badges []badge
	for _, trust := range trusts {
		count := it.byTrust[trust]
		if count == 0 {
			continue
		}

		b := trustBadges[trust]
		if count < it.findings {
			b.Label += fmt.Sprintf(" × %d", count)
		}
		if it.section == isFixed {
			b.tone = slate
		}
		badges = append(badges, b)
	}
	return badges
}
