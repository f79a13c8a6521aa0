// Release builds the archives, the Debian packages and their checksums. Run it from the project's root.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

// nfpm is run at a fixed version, which keeps its many dependencies out of go.mod.
const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

type commandLine struct {
	Version string   `arg:"" help:"Such as 0.1.0."`
	Target  []string `help:"Systems to build for." default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"`
	Out     string   `help:"The folder for the results." default:"dist"`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("release"))
	command.FatalIfErrorf(command.Run())
}

func (c *commandLine) Run() error {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.]+)?$`).MatchString(c.Version) {
		return errors.New("the version must be like 0.1.0 or 0.1.0-rc.1")
	}
	if err := os.MkdirAll(c.Out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range c.Target {
		files, err := c.build(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(file))
			fmt.Println(file)
		}
	}
	return os.WriteFile(filepath.Join(c.Out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

func (c *commandLine) build(target string) (files []string, err error) {
	system, processor, _ := strings.Cut(target, "/")
	stage, err := os.MkdirTemp("", "stayparity-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	name := fmt.Sprintf("stayparity_%s_%s_%s", c.Version, system, processor)
	folder := filepath.Join(stage, name)
	if err := copyDocuments(folder); err != nil {
		return nil, err
	}
	if err := runGo([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor},
		"build", "-trimpath", "-ldflags=-s -w -X main.version="+c.Version, "-o", folder, "./cmd/stayparity"); err != nil {
		return nil, err
	}
	archive, pack := filepath.Join(c.Out, name+".tar.gz"), packTar
	if system == "windows" {
		archive, pack = filepath.Join(c.Out, name+".zip"), packZip
	}
	if err := writeArchive(archive, pack, os.DirFS(stage)); err != nil || system != "linux" {
		return []string{archive}, err
	}
	deb := filepath.Join(c.Out, fmt.Sprintf("stayparity_%s_%s.deb", c.Version, processor))
	return []string{archive, deb}, runGo([]string{"VERSION=" + c.Version, "ARCH=" + processor, "BINARY=" + filepath.Join(folder, "stayparity")},
		"run", nfpm, "package", "--config", "packaging/deb/nfpm.yaml", "--target", deb)
}

func copyDocuments(to string) error {
	if err := os.MkdirAll(filepath.Join(to, "docs"), 0o755); err != nil {
		return err
	}
	for _, pattern := range []string{"LICENSE", "*.md", "docs/*.md"} {
		names, _ := filepath.Glob(pattern) // it fails only on a bad pattern
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(to, name), text, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func runGo(variables []string, args ...string) error {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), variables...), os.Stderr
	return command.Run()
}
