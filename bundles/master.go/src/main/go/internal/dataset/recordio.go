package dataset

import (
	"encoding/binary"
	"os"

	"oarlock.dev/master/internal/api"
)

const (
	magic          = 0x01020304
	headerSize     = 20
	lastCompressor = 2
)

// chunks indexes a RecordIO file by its headers, and returns nothing for any other file.
// Damage ends the index with a chunk of its own, whose reader will report it.
func chunks(path string) []api.Chunk {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	var found []api.Chunk
	var header [headerSize]byte
	word := func(index int) int64 { return int64(binary.LittleEndian.Uint32(header[4*index:])) }
	for chunk := (api.Chunk{}); chunk.Offset < info.Size(); {
		_, err := file.ReadAt(header[:], chunk.Offset)
		if word(0) != magic && found == nil {
			return nil
		}
		length, records := word(3), word(4)
		// Go's order has the length here, which is 4 at least; C++'s has the compressor.
		if word(3) <= lastCompressor {
			length, records = word(4), word(1)
		}
		end := chunk.Offset + headerSize + length
		if err != nil || word(0) != magic || end > info.Size() {
			return append(found, chunk)
		}
		chunk.Records = records
		found = append(found, chunk)
		chunk = api.Chunk{Index: len(found), Offset: end, FirstRecord: chunk.FirstRecord + records}
	}
	return found
}
