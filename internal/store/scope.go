package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/ident"
)

// Scope is the hotels whose rows a query may touch. Every query takes one, and says where it applies:
//
//	SELECT … FROM findings WHERE hotel_id IN ($hotels) AND id = $1
//	SELECT … FROM users WHERE account_id = $account
//
// A query that has neither placeholder fails, unless it is Unscoped. The zero value reaches nothing.
type Scope struct {
	unscoped     bool
	account      ident.ID
	wholeAccount bool
	hotels       []ident.ID
}

// Unscoped is for work that serves all accounts, such as finding what is due, and for rows that belong to none.
var Unscoped = Scope{unscoped: true}

// AccountScope reaches every hotel of an account.
func AccountScope(account ident.ID) Scope {
	return Scope{account: account, wholeAccount: true}
}

// HotelsScope reaches only the given hotels. They must have been read from the account's rows, never from a request.
func HotelsScope(account ident.ID, hotels ...ident.ID) Scope {
	return Scope{account: account, hotels: hotels}
}

// Account is the account that the scope lies in.
func (s Scope) Account() ident.ID { return s.account }

// IsWholeAccount reports that the scope reaches all of its account's hotels, present and future.
func (s Scope) IsWholeAccount() bool { return s.wholeAccount }

// Reaches reports whether the scope includes a hotel of the given account.
func (s Scope) Reaches(account, hotel ident.ID) bool {
	if s.unscoped {
		return true
	}
	return s.account == account && (s.wholeAccount || slices.Contains(s.hotels, hotel))
}

const (
	hotelsPlaceholder  = "$hotels"
	accountPlaceholder = "$account"
)

// apply replaces the scope's placeholders in a query, and adds their values to its arguments.
func (s Scope) apply(query string, args []any) (string, []any, error) {
	namesHotels := strings.Contains(query, hotelsPlaceholder)
	namesAccount := strings.Contains(query, accountPlaceholder)

	if s.unscoped {
		if namesAccount {
			return "", nil, fmt.Errorf("an unscoped query has no %s: %s", accountPlaceholder, query)
		}
		return strings.ReplaceAll(query, hotelsPlaceholder, "SELECT id FROM hotels"), args, nil
	}
	if !namesHotels && !namesAccount {
		return "", nil, fmt.Errorf("a query ignores its scope: %s", query)
	}

	args = slices.Clip(args) // appending must not write into the caller's slice
	bind := func(value any) string {
		args = append(args, value)
		return "$" + strconv.Itoa(len(args))
	}

	if namesHotels {
		query = strings.ReplaceAll(query, hotelsPlaceholder, s.hotelsSQL(bind))
	}
	if namesAccount {
		query = strings.ReplaceAll(query, accountPlaceholder, bind(s.account))
	}
	return query, args, nil
}

// hotelsSQL is what stands between the brackets of IN ($hotels).
func (s Scope) hotelsSQL(bind func(value any) string) string {
	switch {
	case s.wholeAccount:
		return "SELECT id FROM hotels WHERE account_id = " + bind(s.account)
	case len(s.hotels) == 1:
		// Both databases treat a list of one as an equality, and so can read an index in order.
		return bind(s.hotels[0])
	default:
		return "SELECT id FROM hotels WHERE id = ANY(" + bind(AnyOf(s.hotels)) + ")"
	}
}

// Reached is those of the given ids that name a hotel within the scope, in order and each once.
func (s Scope) Reached(ctx context.Context, q Querier, hotels []ident.ID) ([]ident.ID, error) {
	reached, err := Values[ident.ID](ctx, q, s,
		`SELECT id FROM hotels WHERE id IN ($hotels) AND id = ANY($1) ORDER BY id`, AnyOf(hotels))
	if err != nil {
		return nil, fmt.Errorf("finding the hotels within a scope: %w", err)
	}
	return reached, nil
}
