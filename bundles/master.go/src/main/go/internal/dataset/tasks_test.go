package dataset

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"oarlock.dev/master/internal/api"
)

func write(t *testing.T, path string, content []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestNamesAreUniqueAndRelative(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"a/x.npy", "a/X.NPZ", "a/y.npy", "a/y.npy.npz", "a/.hidden", "a/state/lock", "b/图 [1].png", "b/.x.png", "b/z.txt"} {
		write(t, filepath.Join(root, name), nil)
	}
	if err := os.Symlink(root+"/a", root+"/a/loop"); err != nil {
		t.Fatal(err)
	}
	tasks, err := Tasks([]string{root + "/a", root + "/b/*.png", root + "/b/图 [1].png"}, 2, root+"/a/state")
	var names []string
	for _, part := range slices.Concat(tasks...) {
		names = append(names, part.Name)
	}
	want := []string{"a/X.NPZ", "a/x.npy", "a/y", "a/y.npy.npz", "b/图 [1]"}
	if err != nil || len(tasks) != 3 || !slices.Equal(names, want) {
		t.Fatal(len(tasks), names, err)
	}
}

func TestIndexesBothHeaderOrdersAndKeepsTheDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "records")
	inGo, _ := binary.Append(nil, binary.LittleEndian, []uint32{magic, 0xabcdef, 0, 8, 2, 0, 0})
	inCpp, _ := binary.Append(nil, binary.LittleEndian, []uint32{magic, 1, 0xabcdef, 0, 4, 0})
	write(t, path, slices.Concat(inGo, inCpp, inGo[:25]))
	want := []api.Chunk{{Records: 2}, {Index: 1, Offset: 28, FirstRecord: 2, Records: 1}, {Index: 2, Offset: 52, FirstRecord: 3}}
	if found := chunks(path); !slices.Equal(found, want) {
		t.Fatal(found)
	}
}

func TestRefusesWhatIsMissingOrEmpty(t *testing.T) {
	root := t.TempDir()
	for path, reason := range map[string]string{root: "holds no files", root + "/*.npy": "no such file"} {
		if _, err := Tasks([]string{path}, 0, ""); err == nil || !strings.Contains(err.Error(), reason) {
			t.Error(path, err)
		}
	}
}
