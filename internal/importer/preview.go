package importer

import (
	"context"
	"fmt"
	"reflect"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

// preview is a dry run in which a refused file is part of the outcome.
func (s *Service) preview(ctx context.Context, actor account.Actor, u *Upload) error {
	outcome, err := s.Import(ctx, actor, Request{Hotel: u.Hotel, Files: u.Files, DryRun: true})
	u.Outcome = outcome
	if outcome.FirstRefused() >= 0 && fault.Is(err, fault.Invalid) {
		return nil
	}
	return err
}

func (s *Service) previewAgain(ctx context.Context, actor account.Actor, u *Upload) error {
	if err := s.preview(ctx, actor, u); err != nil {
		return err
	}

	_, err := s.DB.Exec(ctx, u.scope(), `
		UPDATE uploads SET files = $3, outcome = $4
		WHERE account_id = $account AND id = $1 AND state = $2`,
		u.ID, Previewed, store.JSON(&u.Files), store.JSON(&u.Outcome))
	if err != nil {
		return fmt.Errorf("saving a preview: %w", err)
	}
	return nil
}

// Correct replaces the choices in force for one file, and previews again. Columns and Match add to those in force,
// and Forget starts from none. The upload's other files of the same layout are read in the same way.
func (s *Service) Correct(
	ctx context.Context, actor account.Actor, id ident.ID, file int, said Choices,
) (changed bool, err error) {
	u, err := s.Get(ctx, actor, id)
	if err != nil || u.State != Previewed {
		return false, err
	}
	if file < 0 || file >= len(u.Files) {
		return false, fault.Missing("file")
	}

	shown := u.Outcome.Files[file]
	if said.Forget {
		said = Choices{}
	} else {
		said = said.over(Choices{Options: sheet.Options{Columns: shown.InForce.Columns}, Match: shown.InForce.Match})
		said.Forget = shown.InForce.Forget
		if reflect.DeepEqual(said, shown.InForce) {
			return false, nil
		}
	}

	for i, other := range u.Outcome.Files {
		if other.Layout != "" && other.Layout == shown.Layout {
			choices := &u.Files[i].Choices
			choices.Columns = said.Columns
			choices.Direct = said.Direct
			choices.DateOrder = said.DateOrder
			choices.DecimalMark = said.DecimalMark
			choices.PricePer = said.PricePer
		}
	}

	// What was remembered is now among what is said, so that the user can also set it back to automatic.
	said.Forget = true
	u.Files[file].Choices = said
	return true, s.previewAgain(ctx, actor, &u)
}

// maxNewHotels keeps a file whose Hotel column holds something else from filling the account.
const maxNewHotels = 500

// CreateMissingHotels creates the hotels that an upload names and the account lacks, and previews again.
func (s *Service) CreateMissingHotels(
	ctx context.Context, actor account.Actor, id ident.ID, currency money.Currency, timezone string,
) (created int, err error) {
	u, err := s.Get(ctx, actor, id)
	if err != nil || u.State != Previewed {
		return 0, err
	}

	// Some may have been created since the preview.
	if err := s.preview(ctx, actor, &u); err != nil {
		return 0, err
	}
	names := u.Outcome.MissingHotels()
	if len(names) > maxNewHotels {
		return 0, fault.New(fault.TooLarge, "an import may create at most %d hotels", maxNewHotels)
	}

	hotels := make([]hotel.Details, len(names))
	for i, name := range names {
		hotels[i] = hotel.Details{Name: name, Currency: currency, Timezone: timezone}
		if err := hotels[i].Validate(); err != nil {
			return 0, err
		}
	}
	for _, details := range hotels {
		if _, err := s.Hotels.Create(ctx, actor, details); err != nil {
			return created, err
		}
		created++
	}
	return created, s.previewAgain(ctx, actor, &u)
}
