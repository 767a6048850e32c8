// Package dataset turns paths into tasks.
package dataset

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"oarlock.dev/master/internal/api"
)

// ID tells datasets apart by their paths, in whichever order they are given.
func ID(paths []string) string {
	sorted := slices.Compact(slices.Sorted(slices.Values(paths)))
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(sorted, "\x00"))))
}

// Expand replaces patterns by their matches. A path that exists is no pattern.
func Expand(paths []string) ([]string, error) {
	var found []string
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			found = append(found, path)
			continue
		} else if !os.IsNotExist(err) {
			return nil, api.Refuse("cannot read the dataset: %v", err)
		}
		matches, _ := filepath.Glob(path)
		matches = slices.DeleteFunc(matches, isHidden)
		if len(matches) == 0 {
			return nil, api.Refuse("cannot read the dataset %s: no such file or folder", path)
		}
		found = append(found, matches...)
	}
	return found, nil
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// listing collects files, each once.
type listing struct {
	files []string
	// root is the deepest folder that holds everything.
	root    string
	seen    map[string]bool
	ignored os.FileInfo
}

func list(paths []string, ignoredFolder string) (*listing, error) {
	paths, err := Expand(paths)
	if err != nil {
		return nil, err
	}
	l := &listing{seen: map[string]bool{}}
	l.ignored, _ = os.Stat(ignoredFolder)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			l.widenRoot(path)
		} else {
			l.widenRoot(filepath.Dir(path))
		}
		if err := l.add(path, nil); err != nil {
			return nil, api.Refuse("cannot read the dataset: %v", err)
		}
	}
	if len(l.files) == 0 {
		return nil, api.Refuse("the dataset %s holds no files", strings.Join(paths, ", "))
	}
	return l, nil
}

func (l *listing) widenRoot(folder string) {
	if l.root == "" {
		l.root = folder
	}
	for l.root != filepath.Dir(l.root) {
		if relative, err := filepath.Rel(l.root, folder); err == nil && filepath.IsLocal(relative) {
			return
		}
		l.root = filepath.Dir(l.root)
	}
}

// add follows links, but not one that leads back to a folder above it.
func (l *listing) add(path string, above []os.FileInfo) error {
	if l.seen[path] {
		return nil
	}
	l.seen[path] = true
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() {
		// A broken link becomes an input that fails, rather than one that nobody misses.
		l.files = append(l.files, path)
		return nil
	}
	isThis := func(other os.FileInfo) bool { return os.SameFile(info, other) }
	if !info.IsDir() || isThis(l.ignored) || slices.ContainsFunc(above, isThis) {
		return nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if err == nil && !isHidden(entry.Name()) {
			err = l.add(filepath.Join(path, entry.Name()), append(above, info))
		}
	}
	return err
}
