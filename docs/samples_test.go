package docs_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/docs"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// receivers has, for each sample, how to make it ready to listen on an address.
var receivers = map[string]func(t *testing.T, address string) *exec.Cmd{
	"in Go": func(t *testing.T, _ string) *exec.Cmd {
		folder := t.TempDir()
		program := filepath.Join(folder, "receiver")
		output(t, command(t, ".", "go", "build", "-o", program, sample(t, folder, "go", "receiver.go")))
		return command(t, folder, program)
	},
	"in Node": func(t *testing.T, _ string) *exec.Cmd {
		folder := withNodeModules(t)
		return command(t, folder, "node", sample(t, folder, "js", "receiver.mjs"))
	},
	"without a library": func(t *testing.T, _ string) *exec.Cmd {
		return command(t, ".", "node", sample(t, t.TempDir(), "js", "plain.mjs"))
	},
	"in Python": func(t *testing.T, _ string) *exec.Cmd {
		python := command(t, ".", "python3", "-B", sample(t, t.TempDir(), "python", "receiver.py"))
		python.Env = append(python.Env, "PYTHONPATH="+officialLibrary(t, "python"))
		return python
	},
	"in PHP": func(t *testing.T, address string) *exec.Cmd {
		folder := t.TempDir()
		write(t, folder, "vendor/autoload.php", fmt.Sprintf("<?php require '%s/init.php';", officialLibrary(t, "php")))
		return command(t, folder, "php", "-S", address, sample(t, folder, "php", "receiver.php"))
	},
}

// officialLibrary is the folder of a Standard Webhooks library. Go's module holds those of the other languages too.
func officialLibrary(t *testing.T, language string) string {
	t.Helper()
	module := output(t, command(t, ".", "go", "list", "-m", "-f", "{{.Dir}}",
		"github.com/standard-webhooks/standard-webhooks/libraries"))
	return filepath.Join(strings.TrimSpace(module), language)
}

// sample saves the code whose first line names a file, and returns its path.
func sample(t *testing.T, folder, language, name string) string {
	t.Helper()
	for _, code := range blocks(docs.Webhooks, language) {
		if first, _, _ := strings.Cut(code, "\n"); strings.HasSuffix(first, " "+name) {
			return write(t, folder, name, code)
		}
	}
	t.Fatalf("the page has no %s", name)
	return ""
}

func write(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	servertest.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	servertest.Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// withNodeModules makes a folder in which Node finds the packages of docs/package.json.
func withNodeModules(t *testing.T) (folder string) {
	t.Helper()
	modules, err := filepath.Abs("node_modules")
	servertest.Must(t, err)
	if _, err := os.Stat(modules); err != nil {
		storetest.SkipOrFail(t, "run npm ci in docs first")
	}

	folder = t.TempDir()
	servertest.Must(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))
	return folder
}

// need skips a test on a machine that lacks a program. In CI it fails instead.
func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			storetest.SkipOrFail(t, program+" is not installed")
		}
	}
}

func command(t *testing.T, folder, program string, arguments ...string) *exec.Cmd {
	t.Helper()
	need(t, program)

	cmd := exec.CommandContext(t.Context(), program, arguments...)
	cmd.Dir, cmd.Stderr = folder, t.Output()
	cmd.Env = cmd.Environ()
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd.Args[0], err, printed)
	}
	return string(printed)
}

// startReceiver runs a sample until the test ends, and waits until it listens.
func startReceiver(t *testing.T, prepare func(*testing.T, string) *exec.Cmd, key string) (url string) {
	t.Helper()
	reserved, err := net.Listen("tcp", "127.0.0.1:0")
	servertest.Must(t, err)
	defer reserved.Close()
	address := reserved.Addr().(*net.TCPAddr)

	receiver := prepare(t, address.String())
	receiver.Env = append(receiver.Env, "STAYPARITY_WEBHOOK_SECRET="+key, "PORT="+strconv.Itoa(address.Port))

	// The port is held while the sample is built, so that no other test takes it.
	reserved.Close()
	servertest.Must(t, receiver.Start())
	t.Cleanup(func() { _ = receiver.Wait() }) // the end of the test has killed it

	servertest.Eventually(t, "the sample listens", func() bool {
		conn, err := net.Dial("tcp", address.String())
		return err == nil && conn.Close() == nil
	})
	return "http://" + address.String() + "/"
}
