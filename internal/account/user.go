package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxUsers is how many users one account may have.
const MaxUsers = 1000

// User is one person in an account.
type User struct {
	ID        ident.ID `json:"id"`
	Email     string   `json:"email"`
	Role      Role     `json:"role" enum:"admin,member,viewer"`
	Invited   bool     `json:"invited" doc:"They have not yet signed in."`
	AllHotels bool     `json:"allHotels" doc:"Otherwise they reach only some regions and hotels."`
	Selection

	BeyondReach bool `json:"-"` // they reach hotels that whoever listed them does not
}

var users = store.Table[User]{
	Name:   "users",
	Select: "id, email, role, invited, selection = '{}', selection",
	Columns: func(u *User) []any {
		return []any{&u.ID, &u.Email, &u.Role, &u.Invited, &u.AllHotels, store.JSON(&u.Selection)}
	},
	ID: func(u *User) ident.ID { return u.ID },
}

func findUser(ctx context.Context, q store.Querier, actor Actor, id ident.ID) (User, error) {
	user, err := users.One(ctx, q, actor.Scope(), `WHERE account_id = $account AND id = $1`, id)
	if err != nil {
		return User{}, store.OrMissing(fmt.Errorf("finding a user: %w", err), "user")
	}
	err = DropDeleted(ctx, q, actor.Account, &user.Selection)
	return user, err
}

// FindUser gives the user of an account who has an address, as they would act now.
func FindUser(ctx context.Context, q store.Querier, account ident.ID, email string) (_ Actor, found bool, _ error) {
	actor, err := findActor(ctx, q, store.AccountScope(account), `account_id = $account AND email = $1`, email)
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, false, nil
	}
	return actor, err == nil, err
}

// findActor loads the one user who meets a condition, with their present role and hotels.
func findActor(ctx context.Context, q store.Querier, scope store.Scope, condition string, args ...any) (Actor, error) {
	var selection Selection
	actor, err := store.One(ctx, q, scope,
		func(a *Actor) []any { return []any{&a.Account, &a.User, &a.Name, &a.Role, store.JSON(&selection)} },
		`SELECT account_id, id, email, role, selection FROM users WHERE `+condition, args...)
	if err != nil {
		return Actor{}, fmt.Errorf("finding a user: %w", err)
	}
	return actor.narrowedTo(ctx, q, selection)
}

func addUser(ctx context.Context, tx *store.Tx, account ident.ID, user User) error {
	added, err := tx.Insert(ctx, `
		INSERT INTO users (id, account_id, email, role, invited, selection)
		SELECT $1, $2, $3, $4, $5, $6
		WHERE (SELECT count(*) FROM users WHERE account_id = $2) < $7`,
		user.ID, account, user.Email, user.Role, user.Invited, store.JSON(&user.Selection), MaxUsers)

	switch {
	case store.IsDuplicate(err):
		return fault.Field("email", "%s is already in your team", user.Email)
	case err != nil:
		return fmt.Errorf("adding a user: %w", err)
	case added == 0:
		return fault.New(fault.Invalid, "an account may have at most %d users", MaxUsers)
	default:
		return nil
	}
}

func checkUserRole(role Role) error {
	if role != Admin && role != Member && role != Viewer {
		return fault.Field("role", "must be admin, member or viewer")
	}
	return nil
}
