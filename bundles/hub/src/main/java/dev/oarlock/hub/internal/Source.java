package dev.oarlock.hub.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The hubs, and how each lists a model's files. */
enum Source {
  HUGGING_FACE {
    @Override
    String endpoint(HubSettings settings) {
      return settings.endpoint(
          "https://huggingface.co", "HF_ENDPOINT", "PADDLE_PDX_HUGGING_FACE_ENDPOINT");
    }

    @Override
    List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException {
      List<RemoteFile> files = new ArrayList<>();
      String listing = endpoint + "/api/models/" + model.repository() + "/tree/main";
      for (Map<String, String> entry : entries(http, listing, "path")) {
        String name = entry.getOrDefault("path", "");
        long size = size(entry, "size");
        Checksum checksum =
            entry.containsKey("lfs.oid")
                ? Checksum.sha256(entry.get("lfs.oid"))
                : Checksum.gitBlob(entry.getOrDefault("oid", ""), size);
        if ("file".equals(entry.get("type")) && RemoteFile.belongsToModel(name)) {
          URI address = URI.create(endpoint + "/" + model.repository() + "/resolve/main/" + name);
          files.add(new RemoteFile(name, address, size, checksum));
        }
      }
      return files;
    }
  },

  MODELSCOPE {
    @Override
    String endpoint(HubSettings settings) {
      return settings.endpoint("https://www.modelscope.cn", "MODELSCOPE_ENDPOINT");
    }

    @Override
    List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException {
      List<RemoteFile> files = new ArrayList<>();
      String repository = endpoint + "/api/v1/models/" + model.repository() + "/repo";
      for (Map<String, String> entry :
          entries(http, repository + "/files?Revision=master", "Path")) {
        String name = entry.getOrDefault("Path", "");
        if ("blob".equals(entry.get("Type")) && RemoteFile.belongsToModel(name)) {
          URI address =
              URI.create(repository + "?Revision=master&FilePath=" + name.replace("+", "%2B"));
          files.add(
              new RemoteFile(
                  name,
                  address,
                  size(entry, "Size"),
                  Checksum.sha256(entry.getOrDefault("Sha256", ""))));
        }
      }
      return files;
    }
  },

  BAIDU {
    @Override
    String endpoint(HubSettings settings) {
      return settings.endpoint(
          "https://paddle-model-ecology.bj.bcebos.com/paddlex/official_inference_model/paddle3.0.0",
          "OARLOCK_BAIDU_ENDPOINT");
    }

    // One archive, for which there is a checksum only if the store sends its MD5.
    @Override
    List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException {
      String name = model.name() + "_infer.tar";
      URI address = URI.create(endpoint + "/" + name);
      HttpURLConnection answer = http.open("HEAD", address, 0);
      Optional<Checksum> checksum =
          Optional.ofNullable(answer.getHeaderField("Content-MD5"))
              .filter(text -> text.matches("[A-Za-z0-9+/]{22}=="))
              .map(
                  text ->
                      new Checksum(
                          "MD5", "", HexFormat.of().formatHex(Base64.getDecoder().decode(text))));
      String version = Objects.requireNonNullElse(answer.getHeaderField("ETag"), "");
      return List.of(
          new RemoteFile(name, address, answer.getContentLengthLong(), version, checksum));
    }
  };

  private static final int MAX_LISTING_BYTES = 16 << 20;

  abstract String endpoint(HubSettings settings);

  abstract List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException;

  private static long size(Map<String, String> entry, String key) throws IOException {
    String text = entry.getOrDefault(key, "");
    if (!text.matches("\\d{1,15}")) {
      throw new IOException("the list of files has no sizes");
    }
    return Long.parseLong(text);
  }

  /** The objects of a JSON answer that have that key, with inner objects' keys joined by dots. */
  private static List<Map<String, String>> entries(Http http, String address, String key)
      throws IOException {
    List<Map<String, String>> objects = new ArrayList<>();
    byte[] listing = http.read(URI.create(address), MAX_LISTING_BYTES);
    try (JsonParser json = new JsonFactory().createParser(listing)) {
      json.nextToken();
      collect(json, "", new HashMap<>(), objects);
    } catch (JacksonException e) {
      throw new IOException("the answer is not a list of files", e);
    }
    objects.removeIf(object -> !object.containsKey(key));
    return objects;
  }

  private static void collect(
      JsonParser json, String key, Map<String, String> into, List<Map<String, String>> objects)
      throws IOException {
    if (json.hasToken(JsonToken.START_ARRAY)) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        Map<String, String> item = new HashMap<>();
        collect(json, "", item, objects);
        objects.add(item);
      }
    } else if (json.hasToken(JsonToken.START_OBJECT)) {
      while (json.nextToken() != JsonToken.END_OBJECT) {
        String name = key.isEmpty() ? json.currentName() : key + "." + json.currentName();
        json.nextToken();
        collect(json, name, into, objects);
      }
    } else {
      into.put(key, json.getValueAsString(""));
    }
  }
}
