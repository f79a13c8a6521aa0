package importer

import (
	"context"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Link is the address of a spreadsheet that is imported on a schedule. The address is a secret: whoever has it
// can read the file. So it is stored sealed, and only its host is ever shown.
type Link struct {
	ID         ident.ID
	Hotel      ident.ID // zero for a group's
	Host       string
	PriceList  bool
	EveryHours int
	CreatedBy  string

	NextAt    chrono.Instant
	ReadAt    chrono.Instant // of the last try
	ChangedAt chrono.Instant // when it last brought new prices
	Problem   string         // of the last try

	account   ident.ID
	sealedURL []byte
}

// NewLink is what a user says of a link.
type NewLink struct {
	URL        string
	PriceList  bool // it holds the hotel's own prices, and no report of what was seen
	EveryHours int  // DefaultEveryHours if zero
}

// How often a link may be read, and how many there may be.
const (
	DefaultEveryHours = 6
	MaxEveryHours     = 7 * 24
	MaxLinks          = 10 // of a hotel, and of a group
)

var links = store.Table[Link]{
	Name: "import_links",
	Select: `id, coalesce(hotel_id, 0), host, price_list, every_hours, created_by,
		next_at, read_at, changed_at, problem, account_id, url`,
	Columns: func(l *Link) []any {
		return []any{
			&l.ID, &l.Hotel, &l.Host, &l.PriceList, &l.EveryHours, &l.CreatedBy,
			&l.NextAt, &l.ReadAt, &l.ChangedAt, &l.Problem, &l.account, &l.sealedURL,
		}
	},
}

// linkIsReached takes as $1 whether the actor reaches all hotels, as a group's link does.
const linkIsReached = `account_id = $account AND (hotel_id IN ($hotels) OR (hotel_id IS NULL AND $1))`

func (l *Link) scope() store.Scope {
	return store.AccountScope(l.account)
}

// Links lists those of one hotel or, with none, those of the group.
func (s *Service) Links(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Link, error) {
	scope, err := s.scopeOf(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return nil, err
	}

	all, err := links.All(ctx, s.DB, scope,
		`WHERE `+linkIsReached+` AND coalesce(hotel_id, 0) = $2 ORDER BY id DESC`, !actor.Limited, hotelID)
	if err != nil {
		return nil, fmt.Errorf("listing links: %w", err)
	}
	return all, nil
}

// findLink is for an operation that changes something.
func (s *Service) findLink(ctx context.Context, actor account.Actor, id ident.ID) (Link, error) {
	l, err := links.One(ctx, s.DB, actor.Scope(), `WHERE `+linkIsReached+` AND id = $2`, !actor.Limited, id)
	if err != nil {
		return Link{}, store.OrMissing(err, "link")
	}
	return l, actor.Require(account.Member)
}

// AddLink saves a link that leads to a file, for one hotel or, with none, for the group. It is read at once,
// in the background.
func (s *Service) AddLink(ctx context.Context, actor account.Actor, hotelID ident.ID, given NewLink) (Link, error) {
	if err := s.checkMayAddLink(ctx, actor, hotelID); err != nil {
		return Link{}, err
	}

	if given.EveryHours == 0 {
		given.EveryHours = DefaultEveryHours
	}
	if given.EveryHours < 1 || given.EveryHours > MaxEveryHours {
		return Link{}, fault.Field("everyHours", "must be from 1 to %d", MaxEveryHours)
	}

	address := strings.TrimSpace(given.URL)
	target, err := s.Egress.Check(address)
	if err != nil {
		return Link{}, fault.Field("url", "%v", err)
	}
	spool, err := s.download(ctx, address)
	if err != nil {
		return Link{}, err
	}
	spool.Close()

	l := Link{
		ID:         s.DB.NewID(),
		Hotel:      hotelID,
		Host:       target.URL.Hostname(),
		PriceList:  given.PriceList,
		EveryHours: given.EveryHours,
		CreatedBy:  actor.Name,
		NextAt:     s.Now(),
		account:    actor.Account,
		sealedURL:  s.Box.Seal(address),
	}
	if err := s.insertLink(ctx, actor, &l); err != nil {
		return Link{}, fmt.Errorf("saving a link: %w", err)
	}
	return l, nil
}

func (s *Service) checkMayAddLink(ctx context.Context, actor account.Actor, hotelID ident.ID) error {
	if hotelID == 0 {
		if err := actor.RequireAllHotels(account.Member); err != nil {
			return err
		}
	}
	if _, err := s.scopeOf(ctx, actor, account.Member, hotelID); err != nil {
		return err
	}

	existing, err := s.Links(ctx, actor, hotelID)
	if err != nil {
		return err
	}
	if len(existing) >= MaxLinks {
		return fault.New(fault.Invalid, "there may be at most %d links; remove one first", MaxLinks)
	}
	return nil
}

func (s *Service) insertLink(ctx context.Context, actor account.Actor, l *Link) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Insert(ctx, `
			INSERT INTO import_links (id, account_id, hotel_id, url, host, price_list, every_hours, created_by, next_at)
			VALUES ($1, $2, nullif(CAST($3 AS BIGINT), 0), $4, $5, $6, $7, $8, $9)`,
			l.ID, l.account, l.Hotel, l.sealedURL, l.Host, l.PriceList, l.EveryHours, l.CreatedBy, l.NextAt)
		if err != nil {
			return err
		}

		if err := actor.AuditHotel(ctx, tx, s.Now(), l.Hotel, "import_link.added", "%s", l.Host); err != nil {
			return err
		}
		return s.Jobs.Enqueue(ctx, tx, linkJob{Link: l.ID})
	})
}

// RemoveLink ends a link's reads. What it has imported stays.
func (s *Service) RemoveLink(ctx context.Context, actor account.Actor, id ident.ID) error {
	l, err := s.findLink(ctx, actor, id)
	if err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, l.scope(), `DELETE FROM import_links WHERE account_id = $account AND id = $1`, id)
		if err != nil {
			return fmt.Errorf("removing a link: %w", err)
		}
		return actor.AuditHotel(ctx, tx, s.Now(), l.Hotel, "import_link.removed", "%s", l.Host)
	})
}

// ReadLinkNow reads a link in the background, ahead of its schedule.
func (s *Service) ReadLinkNow(ctx context.Context, actor account.Actor, id ident.ID) error {
	l, err := s.findLink(ctx, actor, id)
	if err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, l.scope(),
			`UPDATE import_links SET next_at = $2 WHERE account_id = $account AND id = $1`, id, s.Now())
		if err != nil {
			return fmt.Errorf("making a link due: %w", err)
		}
		return s.Jobs.Enqueue(ctx, tx, linkJob{Link: id})
	})
}

// PreviewLink makes an upload of what a link leads to. Corrections that are made to it hold for the link's reads.
func (s *Service) PreviewLink(ctx context.Context, actor account.Actor, id ident.ID) (Upload, error) {
	l, err := s.findLink(ctx, actor, id)
	if err != nil {
		return Upload{}, err
	}

	spool, err := s.downloadLink(ctx, &l)
	if err != nil {
		return Upload{}, err
	}
	defer spool.Close()

	return s.Upload(ctx, actor, l.Hotel, spool.Files)
}
