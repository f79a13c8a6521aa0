package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
)

// sourcesPath is the page of the account's keys and, below a hotel, that of its links.
const sourcesPath = "/settings/sources"

// SourceKeys adds the pages of the account's provider keys and their budgets.
func (p *Portal) SourceKeys(feeds *connect.Service) {
	list := func(req *request) error {
		all, err := feeds.Providers(req.ctx, req.Actor)
		if err != nil {
			return err
		}
		hasKey := func(p connect.ProviderStatus) bool { return p.KeySavedAt != 0 }
		return req.render("sourcekeys", struct{ Saved, Others []connect.ProviderStatus }{
			only(all, hasKey), slices.DeleteFunc(all, hasKey),
		})
	}
	show := func(req *request) error {
		provider, err := feeds.Provider(req.ctx, req.Actor, req.provider())
		if err != nil {
			return err
		}
		return req.render("sourcekey", provider)
	}
	const path = sourcesPath + "/{provider}"
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Source keys", Path: sourcesPath})
	p.page("GET "+sourcesPath, members, list)
	p.page("GET "+path, admins, show)
	p.form(path, admins, func(req *request) error {
		_, notice, err := req.saveKey(feeds)
		if err != nil {
			return err
		}
		return req.redirectWithNotice(sourcesPath, "%s", notice)
	}, show)
	p.form(path+"/budget", admins, func(req *request) error {
		budget := req.number("monthlyBudget")
		if req.fieldError != nil || req.text("monthlyBudget") == "" {
			return fault.Field("monthlyBudget", "must be a whole number of reads")
		}
		if err := feeds.SaveKey(req.ctx, req.Actor, req.provider(), connect.KeyChange{Budget: &budget}); err != nil {
			return err
		}
		return req.redirectWithNotice(sourcesPath, "The budget is saved.")
	}, show)
	p.form(path+"/test", admins, func(req *request) error {
		test, err := feeds.TestKey(req.ctx, req.Actor, req.provider())
		if err != nil {
			return err
		}
		if !test.OK {
			return fault.New(fault.Invalid, "%s", test.Message)
		}
		return req.redirectWithNotice(sourcesPath, "%s.", test.Message)
	}, list)
	p.form(path+"/remove", admins, func(req *request) error {
		if err := feeds.DeleteKey(req.ctx, req.Actor, req.provider()); err != nil {
			return err
		}
		return req.redirectWithNotice(sourcesPath, "The key is removed, with the links that used it.")
	}, list)
}

func (req *request) provider() string { return req.r.PathValue("provider") }

// values reads the fields that a provider asks for.
func (req *request) values(fields []connect.ProviderField) source.Values {
	values := source.Values{}
	for _, f := range fields {
		values[f.Name] = req.text(f.Name)
	}
	return values
}

// saveKey stores the key that was posted and tries it, so that a mistake shows at once.
func (req *request) saveKey(feeds *connect.Service) (provider connect.ProviderStatus, notice string, err error) {
	if provider, err = feeds.Provider(req.ctx, req.Actor, req.provider()); err != nil {
		return provider, "", err
	}
	change := connect.KeyChange{Credentials: req.values(provider.KeyFields)}
	if req.text("monthlyBudget") != "" {
		change.Budget = new(req.number("monthlyBudget"))
	}
	if req.fieldError != nil {
		return provider, "", req.fieldError
	}
	if err := feeds.SaveKey(req.ctx, req.Actor, provider.Name, change); err != nil {
		return provider, "", err
	}
	switch test, err := feeds.TestKey(req.ctx, req.Actor, provider.Name); {
	case fault.Is(err, fault.Invalid):
		return provider, "The key is saved. It can be tested once a hotel is linked.", nil
	case err != nil:
		return provider, "", err
	case test.Cause == source.BadKey:
		return provider, "", fault.New(fault.Invalid, "%s. Check it, and enter it again", test.Message)
	case !test.OK:
		return provider, "", fault.New(fault.Invalid, "the key is saved, but its test failed. %s", test.Message)
	default:
		return provider, test.Message + ".", nil
	}
}

func only[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
