package account

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxRegions is how many regions one account may have.
const MaxRegions = 200

// RegionDetails is what an administrator says of a region.
type RegionDetails struct {
	Name   string     `json:"name" maxLength:"200"`
	Hotels []ident.ID `json:"hotelIds" maxItems:"5000" required:"false" doc:"A hotel may be in several regions."`
}

// Region is a named set of an account's hotels.
type Region struct {
	ID ident.ID `json:"id"`
	RegionDetails
}

// Regions lists the regions by name. A limited actor sees only its own hotels in them, and no region without any.
func (s *Service) Regions(ctx context.Context, actor Actor) ([]Region, error) {
	if err := actor.Require(Viewer); err != nil {
		return nil, err
	}

	regions, err := store.All(ctx, s.DB, actor.Scope(),
		func(r *Region) []any { return []any{&r.ID, &r.Name} },
		`SELECT id, name FROM regions WHERE account_id = $account ORDER BY lower(name), id`)
	if err != nil {
		return nil, fmt.Errorf("listing the regions: %w", err)
	}
	inRegion, err := hotelsByRegion(ctx, s.DB, actor.Scope())
	if err != nil {
		return nil, err
	}

	var visible []Region
	for _, region := range regions {
		region.Hotels = inRegion[region.ID]
		if !actor.Limited || len(region.Hotels) > 0 || slices.Contains(actor.Regions, region.ID) {
			visible = append(visible, region)
		}
	}
	return visible, nil
}

func hotelsByRegion(ctx context.Context, q store.Querier, scope store.Scope) (map[ident.ID][]ident.ID, error) {
	type membership struct{ region, hotel ident.ID }
	memberships, err := store.All(ctx, q, scope,
		func(m *membership) []any { return []any{&m.region, &m.hotel} },
		`SELECT region_id, hotel_id FROM region_hotels WHERE hotel_id IN ($hotels) ORDER BY hotel_id`)
	if err != nil {
		return nil, fmt.Errorf("listing the regions' hotels: %w", err)
	}

	hotels := map[ident.ID][]ident.ID{}
	for _, m := range memberships {
		hotels[m.region] = append(hotels[m.region], m.hotel)
	}
	return hotels, nil
}

// Region finds one of the regions that the actor sees.
func (s *Service) Region(ctx context.Context, actor Actor, id ident.ID) (Region, error) {
	regions, err := s.Regions(ctx, actor)
	if err != nil {
		return Region{}, err
	}
	for _, region := range regions {
		if region.ID == id {
			return region, nil
		}
	}
	return Region{}, fault.Missing("region")
}

// InRegion is the actor with only its hotels in one region. Any list or report for it is then that region's.
func (s *Service) InRegion(ctx context.Context, actor Actor, id ident.ID) (Actor, error) {
	region, err := s.Region(ctx, actor, id)
	if err != nil {
		return Actor{}, err
	}

	actor.RegionName = region.Name
	return actor.narrowedTo(ctx, s.DB, Selection{Regions: []ident.ID{id}})
}

// RegionsOf lists the regions that the hotels of a scope are in.
func RegionsOf(ctx context.Context, q store.Querier, scope store.Scope) ([]ident.ID, error) {
	regions, err := store.Values[ident.ID](ctx, q, scope,
		`SELECT DISTINCT region_id FROM region_hotels WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return nil, fmt.Errorf("finding a hotel's regions: %w", err)
	}
	return regions, nil
}

// CreateRegion adds a region.
func (s *Service) CreateRegion(ctx context.Context, actor Actor, details RegionDetails) (Region, error) {
	return s.saveRegion(ctx, actor, Region{ID: s.DB.NewID(), RegionDetails: details})
}

// ChangeRegion replaces a region's name and hotels. Those who reach the region reach its new hotels at once.
func (s *Service) ChangeRegion(ctx context.Context, actor Actor, id ident.ID, details RegionDetails) (Region, error) {
	if _, err := s.Region(ctx, actor, id); err != nil {
		return Region{}, err
	}
	return s.saveRegion(ctx, actor, Region{ID: id, RegionDetails: details})
}

// saveRegion is for administrators of all hotels, because a region decides who sees what.
func (s *Service) saveRegion(ctx context.Context, actor Actor, region Region) (Region, error) {
	if err := actor.RequireAllHotels(Admin); err != nil {
		return Region{}, err
	}
	if err := fault.CheckName("name", region.Name); err != nil {
		return Region{}, err
	}
	region.Name = strings.TrimSpace(region.Name)
	region.Hotels = distinct(region.Hotels)

	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := lockAccount(ctx, tx, actor); err != nil {
			return err
		}
		if err := checkRoomForRegion(ctx, tx, actor, region); err != nil {
			return err
		}

		_, err := tx.Insert(ctx, `
			INSERT INTO regions (id, account_id, name) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET name = excluded.name`, region.ID, actor.Account, region.Name)
		if err != nil {
			return fmt.Errorf("saving a region: %w", err)
		}
		if err := replaceRegionHotels(ctx, tx, actor, region); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "region.saved", "%s, hotels: %d", region.Name, len(region.Hotels))
	})
	return region, err
}

func checkRoomForRegion(ctx context.Context, tx *store.Tx, actor Actor, region Region) error {
	otherNames, err := store.Values[string](ctx, tx, actor.Scope(),
		`SELECT name FROM regions WHERE account_id = $account AND id <> $1`, region.ID)
	if err != nil {
		return fmt.Errorf("listing the other regions: %w", err)
	}

	if len(otherNames) >= MaxRegions {
		return fault.New(fault.Invalid, "an account may have at most %d regions", MaxRegions)
	}
	for _, name := range otherNames {
		if strings.EqualFold(name, region.Name) {
			return fault.Field("name", "another region has that name")
		}
	}
	return nil
}

func replaceRegionHotels(ctx context.Context, tx *store.Tx, actor Actor, region Region) error {
	reached, err := actor.Scope().Reached(ctx, tx, region.Hotels)
	if err != nil {
		return err
	}
	if len(reached) < len(region.Hotels) {
		return fault.Missing("hotel")
	}

	_, err = tx.Exec(ctx, actor.Scope(),
		`DELETE FROM region_hotels WHERE hotel_id IN ($hotels) AND region_id = $1`, region.ID)
	if err != nil {
		return fmt.Errorf("emptying a region: %w", err)
	}

	var batch store.Batch
	for _, hotel := range region.Hotels {
		batch.Add(region.ID, hotel)
	}
	if err := tx.ExecBatch(ctx, `INSERT INTO region_hotels (region_id, hotel_id) VALUES ($1, $2)`, batch); err != nil {
		return fmt.Errorf("filling a region: %w", err)
	}
	return nil
}

// DeleteRegion removes a region. Its hotels stay; whoever reached them only through it no longer does.
func (s *Service) DeleteRegion(ctx context.Context, actor Actor, id ident.ID) error {
	region, err := s.Region(ctx, actor, id)
	if err != nil {
		return err
	}
	if err := actor.RequireAllHotels(Admin); err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM regions WHERE account_id = $account AND id = $1`, id)
		if err != nil {
			return fmt.Errorf("deleting a region: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "region.deleted", "%s", region.Name)
	})
}
