package dev.oarlock.hub.internal;

import dev.oarlock.json.JsonValue;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The hubs, and how each lists a model's files. */
enum Source {
  HUGGING_FACE("https://huggingface.co", "HF_ENDPOINT", "PADDLE_PDX_HUGGING_FACE_ENDPOINT") {
    @Override
    List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException {
      List<RemoteFile> files = new ArrayList<>();
      String listing = endpoint + "/api/models/" + model.repository() + "/tree/main";
      List<JsonValue> entries = read(http, listing).items();
      RemoteFile.refuseForeign(
          model, entries.stream().map(entry -> entry.get("path").text()).toList());
      for (JsonValue entry : entries) {
        String name = entry.get("path").text();
        long size = size(entry.get("size"));
        JsonValue largeFile = entry.get("lfs").get("oid");
        Checksum checksum =
            largeFile.isNull()
                ? Checksum.gitBlob(entry.get("oid").text(), size)
                : Checksum.sha256(largeFile.text());
        if (entry.get("type").text().equals("file") && RemoteFile.belongsToModel(name)) {
          URI address = URI.create(endpoint + "/" + model.repository() + "/resolve/main/" + name);
          files.add(new RemoteFile(name, address, size, checksum));
        }
      }
      return files;
    }
  },

  MODELSCOPE("https://www.modelscope.cn", "MODELSCOPE_ENDPOINT") {
    @Override
    List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException {
      List<RemoteFile> files = new ArrayList<>();
      String repository = endpoint + "/api/v1/models/" + model.repository() + "/repo";
      JsonValue listing = read(http, repository + "/files?Revision=master");
      for (JsonValue entry : listing.get("Data").get("Files").items()) {
        String name = entry.get("Path").text();
        if (entry.get("Type").text().equals("blob") && RemoteFile.belongsToModel(name)) {
          URI address =
              URI.create(repository + "?Revision=master&FilePath=" + name.replace("+", "%2B"));
          long size = size(entry.get("Size"));
          String hash = entry.get("Sha256").text();
          files.add(
              hash.isEmpty()
                  ? new RemoteFile(
                      name, address, size, entry.get("Revision").text(), Optional.empty())
                  : new RemoteFile(name, address, size, Checksum.sha256(hash)));
        }
      }
      return files;
    }
  },

  BAIDU(
      "https://paddle-model-ecology.bj.bcebos.com/paddlex/official_inference_model/paddle3.0.0",
      "OARLOCK_BAIDU_ENDPOINT") {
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

  private final String usualEndpoint;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it.
  private final String[] variables;

  Source(String usualEndpoint, String... variables) {
    this.usualEndpoint = usualEndpoint;
    this.variables = variables;
  }

  String endpoint(HubSettings settings) {
    return settings.endpoint(usualEndpoint, variables);
  }

  abstract List<RemoteFile> list(ModelName model, String endpoint, Http http) throws IOException;

  private static long size(JsonValue size) throws IOException {
    if (!size.text().matches("\\d{1,15}")) {
      throw new IOException("the list of files has no sizes");
    }
    return Long.parseLong(size.text());
  }

  private static JsonValue read(Http http, String address) throws IOException {
    byte[] listing = http.read(URI.create(address), MAX_LISTING_BYTES);
    try {
      return JsonValue.parse(listing);
    } catch (IOException e) {
      throw new IOException("the answer is not a list of files", e);
    }
  }
}
