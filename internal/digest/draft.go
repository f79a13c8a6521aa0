package digest

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// draft is what one mail has to say: a digest, or a monthly report.
type draft struct {
	at        chrono.Instant
	today     chrono.Date
	frequency Frequency
	isGroup   bool                    // one of its recipients follows several hotels
	hotelsOf  map[ident.ID][]ident.ID // by recipient

	news   map[ident.ID]*hotelNews // of a digest, by hotel
	report *report.Report          // of a monthly mail
}

// followedHotel is a hotel in a mail, with the first recipient that follows it.
type followedHotel struct {
	hotel.Setup
	by *storedRecipient
}

// draft gathers the one mail of some recipients that share an address, and are all digests or all reports.
func (s *Service) draft(
	ctx context.Context, of []storedRecipient, within store.Scope, now chrono.Instant,
) (*draft, error) {
	d := &draft{at: now, today: now.Date(of[0].zone()), frequency: of[0].Frequency, hotelsOf: map[ident.ID][]ident.ID{}}

	var hotels []followedHotel
	included := map[ident.ID]bool{}
	for i := range of {
		r := &of[i]
		setups, err := r.hotels(ctx, s.DB, within)
		if err != nil {
			return nil, err
		}

		for _, setup := range setups {
			d.hotelsOf[r.ID] = append(d.hotelsOf[r.ID], setup.ID)
			if !included[setup.ID] {
				included[setup.ID] = true
				hotels = append(hotels, followedHotel{Setup: setup, by: r})
			}
		}
		d.isGroup = d.isGroup || r.Hotel == 0
		if r.Frequency == Daily {
			d.frequency = Daily
		}
	}
	return d, s.fill(ctx, d, hotels)
}

// fill reads what a draft says of its hotels.
func (s *Service) fill(ctx context.Context, d *draft, hotels []followedHotel) error {
	if len(hotels) == 0 {
		return nil
	}
	if d.frequency == Monthly {
		return s.fillReport(ctx, d, hotels)
	}

	d.news = map[ident.ID]*hotelNews{}
	for i := range hotels {
		news, err := s.gatherNews(ctx, &hotels[i], d.at)
		if err != nil {
			return err
		}
		news.shorten(len(hotels) > 1)
		d.news[news.ID] = news
	}
	return nil
}

func (s *Service) fillReport(ctx context.Context, d *draft, hotels []followedHotel) error {
	reader := account.System(hotels[0].Account)
	reader.Limited = true
	for _, h := range hotels {
		reader.Hotels = append(reader.Hotels, h.ID)
	}

	month, err := s.Reports.Group(ctx, reader, report.MonthOf(d.today).Before())
	if err != nil {
		return err
	}
	if len(month.Hotels) > 0 { // unless they have just been deleted
		d.report = &month
	}
	return nil
}

func (d *draft) isEmpty() bool { return d.report == nil && len(d.news) == 0 }

// write words a draft that is not empty. unsubscribeURL is empty in a preview.
func (d *draft) write(links mail.Links, unsubscribeURL string) (mail.Message, error) {
	if d.report != nil {
		letter := d.reportLetter(links)
		letter.Unsubscribe = unsubscribeURL
		return render("report", letter, letter.frame)
	}

	letter := d.digestLetter(links)
	letter.Unsubscribe = unsubscribeURL
	return render("digest", letter, letter.frame)
}

// saveReported keeps what a recipient's next digest is to be compared with.
func (d *draft) saveReported(ctx context.Context, tx *store.Tx, recipient ident.ID) error {
	var rows store.Batch
	for _, id := range d.hotelsOf[recipient] {
		if news := d.news[id]; news != nil {
			rows.Add(recipient, id, store.Packed(&news.open))
		}
	}

	err := tx.ExecBatch(ctx, `
		INSERT INTO reported_findings (recipient_id, hotel_id, findings) VALUES ($1, $2, $3)
		ON CONFLICT (recipient_id, hotel_id) DO UPDATE SET findings = excluded.findings`, rows)
	if err != nil {
		return fmt.Errorf("noting what a digest reported: %w", err)
	}
	return nil
}
