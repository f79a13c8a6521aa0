package importer

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// PastImport is an import in the history, as far as it went to the hotels that were asked about.
type PastImport struct {
	ID         ident.ID
	CreatedAt  chrono.Instant
	CreatedBy  string
	Files      []string
	Hotels     []ident.ID
	Readings   int
	FirstNight chrono.Date
	LastNight  chrono.Date
	monitor.Result
	Complete bool           // false while it is being stored, and if it was cut short
	UndoneAt chrono.Instant // zero until it is undone for all of Hotels
	UndoneBy string

	UndoneFor []ident.ID // those of Hotels for which it is undone
}

// pastImportOf sums up the entries of one import.
func pastImportOf(ofHotels []entry) PastImport {
	first := ofHotels[0]
	past := PastImport{
		ID:         first.id,
		CreatedAt:  first.createdAt,
		CreatedBy:  first.createdBy,
		FirstNight: first.firstNight,
		Complete:   true,
		UndoneAt:   first.undoneAt,
		UndoneBy:   first.undoneBy,
	}

	for _, e := range ofHotels {
		past.Files = append(past.Files, e.files...)
		past.Hotels = append(past.Hotels, e.hotel)
		past.Readings += e.readings
		past.FirstNight = min(past.FirstNight, e.firstNight)
		past.LastNight = max(past.LastNight, e.lastNight)
		past.Add(e.result)
		past.Complete = past.Complete && e.isComplete()
		if e.undoneAt == 0 {
			past.UndoneAt, past.UndoneBy = 0, ""
		} else {
			past.UndoneFor = append(past.UndoneFor, e.hotel)
		}
	}

	slices.Sort(past.Files)
	past.Files = slices.Compact(past.Files)
	return past
}

// scopeOf is one hotel or, with none, all that the actor reaches.
func (s *Service) scopeOf(
	ctx context.Context, actor account.Actor, role account.Role, hotelID ident.ID,
) (store.Scope, error) {
	if hotelID == 0 {
		return actor.Scope(), actor.Require(role)
	}

	h, err := hotel.Find(ctx, s.DB, actor, role, hotelID)
	return h.Scope(), err
}

// History lists the imports of one hotel or, with none, of all that the actor reaches. The newest come first.
func (s *Service) History(
	ctx context.Context, actor account.Actor, hotelID ident.ID, page store.Page,
) (store.List[PastImport], error) {
	var list store.List[PastImport]

	scope, err := s.scopeOf(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return list, err
	}

	before := ident.ID(math.MaxInt64)
	if page.Cursor != "" {
		if before = ident.Parse(page.Cursor); before == 0 {
			return list, fault.Field("cursor", "is not one that this list gave out")
		}
	}

	ids, err := store.Values[ident.ID](ctx, s.DB, scope, `
		SELECT DISTINCT id FROM imports
		WHERE account_id = $account AND hotel_id IN ($hotels) AND id < $1
		ORDER BY id DESC LIMIT $2`, before, page.Size()+1)
	if err != nil {
		return list, fmt.Errorf("listing imports: %w", err)
	}
	if len(ids) > page.Size() {
		ids = ids[:page.Size()]
		list.Next = new(ids[len(ids)-1].String())
	}

	byImport, err := s.loadEntries(ctx, scope, ids)
	if err != nil {
		return list, err
	}
	for _, id := range ids {
		if ofHotels := byImport[id]; len(ofHotels) > 0 { // its hotel may just have been deleted
			list.Items = append(list.Items, pastImportOf(ofHotels))
		}
	}
	return list, nil
}

func (s *Service) loadEntries(ctx context.Context, scope store.Scope, ids []ident.ID) (map[ident.ID][]entry, error) {
	all, err := entries.All(ctx, s.DB, scope,
		`WHERE hotel_id IN ($hotels) AND id = ANY($1) ORDER BY hotel_id`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading imports: %w", err)
	}

	byImport := map[ident.ID][]entry{}
	for _, e := range all {
		byImport[e.id] = append(byImport[e.id], e)
	}
	return byImport, nil
}

func (s *Service) findEntries(ctx context.Context, scope store.Scope, id ident.ID) ([]entry, error) {
	byImport, err := s.loadEntries(ctx, scope, []ident.ID{id})
	if err == nil && len(byImport[id]) == 0 {
		return nil, fault.Missing("import")
	}
	return byImport[id], err
}

// PastImport finds one import in the history.
func (s *Service) PastImport(ctx context.Context, actor account.Actor, id ident.ID) (PastImport, error) {
	ofHotels, err := s.findEntries(ctx, actor.Scope(), id)
	if err != nil {
		return PastImport{}, err
	}
	return pastImportOf(ofHotels), actor.Require(account.Viewer)
}

// Undo takes back an import's reads, and compares again what is left. It does so for the hotels that the actor
// reaches. Undoing again changes nothing, and completes an undo that was cut short.
func (s *Service) Undo(ctx context.Context, actor account.Actor, id ident.ID) (monitor.Result, error) {
	var total monitor.Result

	if err := actor.Require(account.Member); err != nil {
		return total, err
	}
	ofHotels, err := s.findEntries(ctx, actor.Scope(), id)
	if err != nil {
		return total, err
	}

	// A caller who stops waiting must not leave half an import behind.
	ctx = context.WithoutCancel(ctx)
	for i := range ofHotels {
		result, err := s.undoEntry(ctx, actor, &ofHotels[i])
		if err != nil && !fault.Is(err, fault.NotFound) { // a deleted hotel has nothing left to undo
			return total, err
		}
		total.Add(result)
	}
	return total, nil
}

func (s *Service) undoEntry(ctx context.Context, actor account.Actor, e *entry) (monitor.Result, error) {
	result, err := s.takeBack(ctx, actor, e)
	if err != nil {
		return result, err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		marked, err := tx.Exec(ctx, actor.Scope(), `
			UPDATE imports SET undone_at = $3, undone_by = $4
			WHERE hotel_id IN ($hotels) AND id = $1 AND hotel_id = $2 AND undone_at = 0`,
			e.id, e.hotel, s.Now(), actor.Name)
		if err != nil || marked == 0 {
			return err
		}
		return actor.AuditHotel(ctx, tx, s.Now(), e.hotel, "import.undone", "%.200s", strings.Join(e.files, ", "))
	})
	if err != nil {
		return result, fmt.Errorf("marking an import as undone: %w", err)
	}
	if e.isComplete() {
		return result, nil
	}

	// It may have stored one more batch before it saw the mark.
	rest, err := s.takeBack(ctx, actor, e)
	result.Add(rest)
	return result, err
}

func (s *Service) takeBack(ctx context.Context, actor account.Actor, e *entry) (monitor.Result, error) {
	result, err := s.Monitor.TakeBack(ctx, actor, e.hotel, parity.Origin{Kind: parity.FromImport, ID: e.id})
	if err != nil {
		return result, fmt.Errorf("taking back an import's prices: %w", err)
	}
	return result, nil
}

// Prune drops the imports whose nights all lie before a day, as the monitor drops their prices.
func (s *Service) Prune(ctx context.Context, before chrono.Date) error {
	_, err := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM imports WHERE last_night < $1`, before)
	if err != nil {
		return fmt.Errorf("dropping old imports: %w", err)
	}
	return nil
}
