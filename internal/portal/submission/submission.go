// Package submission remembers for a few minutes how each form was answered, so that a form that is sent twice,
// as by a double click, is carried out once. The answers are in the database, because the second request may
// reach another node.
package submission

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	keptFor = 5 * time.Minute

	// A repeated form waits so long for the first one's answer, and looks for it so often.
	longestWait  = 30 * time.Second
	pollInterval = 50 * time.Millisecond
)

// Log is the forms that were sent lately.
type Log struct {
	DB  *store.DB
	Box *secret.Box
	Now chrono.Clock
}

// Key tells one sending of a form from all others. It must be impossible to guess.
type Key []byte

// Start reports whether this is the first time that the form is sent. If so, the caller carries it out, and then
// calls Finish or Forget. If not, Start waits for the headers that the first one was answered with.
func (l Log) Start(ctx context.Context, key Key) (first bool, answer http.Header, err error) {
	timeout := time.After(longestWait)
	for {
		// The first one may have been refused and forgotten meanwhile, so each round tries both.
		if answer, err := l.answerTo(ctx, key); answer != nil || err != nil {
			return false, answer, err
		}
		if first, err := l.add(ctx, key); first || err != nil {
			return first, nil, err
		}

		select {
		case <-time.After(pollInterval):
		case <-timeout:
			return false, nil, fault.New(fault.Unavailable, "this form was sent twice, and the first has not ended yet")
		case <-ctx.Done():
			return false, nil, ctx.Err()
		}
	}
}

// add also removes old entries, so that the table needs no chore.
func (l Log) add(ctx context.Context, key Key) (bool, error) {
	_, err := l.DB.Exec(ctx, store.Unscoped, `DELETE FROM submissions WHERE sent_at < $1`, l.Now().Add(-keptFor))
	if err != nil {
		return false, fmt.Errorf("removing old forms: %w", err)
	}

	added, err := l.DB.Insert(ctx,
		`INSERT INTO submissions (hash, sent_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, []byte(key), l.Now())
	if err != nil {
		return false, fmt.Errorf("noting a form: %w", err)
	}
	return added > 0, nil
}

// answerTo is nil while the form has no answer.
func (l Log) answerTo(ctx context.Context, key Key) (http.Header, error) {
	sealed, err := store.Value[[]byte](ctx, l.DB, store.Unscoped,
		`SELECT answer FROM submissions WHERE hash = $1 AND answer IS NOT NULL AND sent_at >= $2`,
		[]byte(key), l.Now().Add(-keptFor))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("loading a form's answer: %w", err)
	}

	text, err := l.Box.Open(sealed)
	if err != nil {
		return nil, err
	}

	var answer http.Header
	if err := json.Unmarshal([]byte(text), &answer); err != nil {
		return nil, fmt.Errorf("decoding a form's answer: %w", err)
	}
	return answer, nil
}

// Finish keeps the headers of a form's answer. They are encrypted, because cookies are among them.
func (l Log) Finish(ctx context.Context, key Key, answer http.Header) error {
	text, err := json.Marshal(answer)
	if err != nil {
		return fmt.Errorf("encoding a form's answer: %w", err)
	}

	_, err = l.DB.Exec(ctx, store.Unscoped,
		`UPDATE submissions SET answer = $2 WHERE hash = $1`, []byte(key), l.Box.Seal(string(text)))
	if err != nil {
		return fmt.Errorf("storing a form's answer: %w", err)
	}
	return nil
}

// Forget lets a form that changed nothing be sent again.
func (l Log) Forget(ctx context.Context, key Key) error {
	if _, err := l.DB.Exec(ctx, store.Unscoped, `DELETE FROM submissions WHERE hash = $1`, []byte(key)); err != nil {
		return fmt.Errorf("forgetting a form: %w", err)
	}
	return nil
}
