package confirm

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on a confirmation's screenshots.
const (
	MaxScreenshots     = 2
	MaxScreenshotBytes = 5 << 20
)

// mediaTypes are the pictures that cannot carry a script.
var mediaTypes = []string{"image/png", "image/jpeg", "image/webp"}

// Screenshot is a stored picture. Its type comes from its bytes, not from whoever sent it.
type Screenshot struct {
	MediaType string
	Image     []byte
}

func checkScreenshots(images [][]byte) error {
	if len(images) > MaxScreenshots {
		return fault.Field("screenshots", "may be at most %d pictures", MaxScreenshots)
	}

	for _, image := range images {
		if len(image) > MaxScreenshotBytes {
			return fault.Field("screenshots", "must be at most %d MiB each", MaxScreenshotBytes>>20)
		}
		if !slices.Contains(mediaTypes, http.DetectContentType(image)) {
			return fault.Field("screenshots", "must be PNG, JPEG or WebP pictures")
		}
	}
	return nil
}

func insertScreenshots(ctx context.Context, tx *store.Tx, confirmation ident.ID, images [][]byte) error {
	var batch store.Batch
	for _, image := range images {
		batch.Add(tx.NewID(), confirmation, http.DetectContentType(image), image)
	}

	err := tx.ExecBatch(ctx,
		`INSERT INTO screenshots (id, confirmation_id, media_type, image) VALUES ($1, $2, $3, $4)`, batch)
	if err != nil {
		return fmt.Errorf("storing screenshots: %w", err)
	}
	return nil
}

// Screenshot reads one of the actor's pictures.
func (s *Service) Screenshot(ctx context.Context, actor account.Actor, id ident.ID) (Screenshot, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return Screenshot{}, err
	}

	columns := func(shot *Screenshot) []any { return []any{&shot.MediaType, &shot.Image} }
	shot, err := store.One(ctx, s.DB, actor.Scope(), columns, `
		SELECT media_type, image FROM screenshots s JOIN confirmations c ON c.id = s.confirmation_id
		WHERE s.id = $1 AND c.hotel_id IN ($hotels)`,
		id)
	if err != nil {
		return Screenshot{}, store.OrMissing(fmt.Errorf("loading a screenshot: %w", err), "screenshot")
	}
	return shot, nil
}

// screenshotIDs lists the pictures of a finding's confirmations, by confirmation.
func (s *Service) screenshotIDs(
	ctx context.Context, scope store.Scope, findingID ident.ID,
) (map[ident.ID][]ident.ID, error) {
	type row struct{ confirmation, screenshot ident.ID }
	columns := func(r *row) []any { return []any{&r.confirmation, &r.screenshot} }

	rows, err := store.All(ctx, s.DB, scope, columns, `
		SELECT c.id, s.id FROM confirmations c JOIN screenshots s ON s.confirmation_id = c.id
		WHERE c.finding_id = $1 AND c.hotel_id IN ($hotels)
		ORDER BY s.id`,
		findingID)
	if err != nil {
		return nil, fmt.Errorf("listing screenshots: %w", err)
	}

	ids := map[ident.ID][]ident.ID{}
	for _, r := range rows {
		ids[r.confirmation] = append(ids[r.confirmation], r.screenshot)
	}
	return ids, nil
}
