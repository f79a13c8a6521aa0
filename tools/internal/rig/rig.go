// Package rig builds the real binary and runs it as an operator does, offline and on loopback.
package rig

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// Build compiles the program into a folder, unless STAYPARITY_BIN names one to use.
func Build(folder string) (binary string, err error) {
	if binary = os.Getenv("STAYPARITY_BIN"); binary != "" {
		return binary, nil
	}

	binary = filepath.Join(folder, "stayparity")
	const program = "github.com/stayparity/stayparity/cmd/stayparity"
	build := exec.Command("go", "build", "-race=false", "-o", binary, program)
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as in a release
	output, err := build.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building: %w: %s", err, output)
	}
	return binary, nil
}

// Installation is a binary and its data.
type Installation struct {
	Binary    string
	Data      store.Location
	SecretKey string // empty for the key file
}

// command passes on none of the caller's own STAYPARITY_ variables, which may name real data.
func (i Installation) command(ctx context.Context, args ...string) *exec.Cmd {
	isOurs := func(variable string) bool { return strings.HasPrefix(variable, "STAYPARITY_") }

	command := exec.CommandContext(ctx, i.Binary, args...)
	command.Env = append(slices.DeleteFunc(os.Environ(), isOurs),
		"STAYPARITY_DATA="+i.Data.Folder,
		"STAYPARITY_DATABASE_URL="+i.Data.URL,
		"STAYPARITY_SECRET_KEY="+i.SecretKey)
	return command
}

// Run runs a command to its end. If it fails, the error holds what it said.
func (i Installation) Run(ctx context.Context, args ...string) (output string, err error) {
	var complaint bytes.Buffer
	command := i.command(ctx, args...)
	command.Stderr = &complaint

	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", args[0], err, &complaint)
	}
	return string(printed), nil
}

// NewAccount creates an account and returns its API token.
func (i Installation) NewAccount(ctx context.Context, adminEmail string) (token string, err error) {
	output, err := i.Run(ctx, "account", "create", "--name", "Test group", "--admin-email", adminEmail)
	if err != nil {
		return "", err
	}

	var created account.Created
	err = json.Unmarshal([]byte(output), &created)
	return created.APIToken, err
}
