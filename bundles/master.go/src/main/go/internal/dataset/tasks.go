package dataset

import (
	"path"
	"path/filepath"
	"strings"

	"oarlock.dev/master/internal/api"
)

const (
	// Without a given size, a dataset is cut into about this many tasks, of mostInputs at most.
	wantedTasks = 1000
	mostInputs  = 32
	// A task is one value in etcd, which takes 1.5 MiB in a request.
	mostBytes     = 64 << 10
	bytesOfFields = 128
)

// Tasks lists the dataset and cuts it into tasks of size inputs, or of a fitting size for 0.
// A chunk is never split. The ignored folder is the master's own.
func Tasks(paths []string, size int64, ignoredFolder string) ([][]api.Part, error) {
	listed, err := list(paths, ignoredFolder)
	if err != nil {
		return nil, err
	}
	parts := listed.parts()
	if size == 0 {
		size = min(max(Inputs(parts)/wantedTasks, 1), mostInputs)
	}
	var tasks [][]api.Part
	start, inputs, bytes := 0, int64(0), 0
	for at, part := range parts {
		inputs += part.Inputs()
		bytes += len(part.Path) + len(part.Name) + bytesOfFields
		if inputs >= size || bytes >= mostBytes || at == len(parts)-1 {
			tasks = append(tasks, parts[start:at+1])
			start, inputs, bytes = at+1, 0, 0
		}
	}
	return tasks, nil
}

// Inputs counts files and records.
func Inputs(parts []api.Part) (count int64) {
	for _, part := range parts {
		count += part.Inputs()
	}
	return count
}

// parts names a file by its path below the root, without its suffix where that is unambiguous.
func (l *listing) parts() []api.Part {
	names := make([]string, len(l.files))
	claims := map[string]int{}
	for at, file := range l.files {
		relative, _ := filepath.Rel(l.root, file)
		names[at] = filepath.ToSlash(relative)
		// The output may lie on a file system that ignores case.
		claims[strings.ToLower(names[at])]++
		claims[strings.ToLower(stem(names[at]))]++
	}
	var parts []api.Part
	for at, file := range l.files {
		name := names[at]
		index := chunks(file)
		for _, chunk := range index {
			parts = append(parts, api.Part{Path: file, Name: name, Chunk: &chunk})
		}
		if index == nil {
			if claims[strings.ToLower(stem(name))] == 1 {
				name = stem(name)
			}
			parts = append(parts, api.Part{Path: file, Name: name})
		}
	}
	return parts
}

func stem(name string) string {
	if path.Ext(name) == path.Base(name) {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name))
}
