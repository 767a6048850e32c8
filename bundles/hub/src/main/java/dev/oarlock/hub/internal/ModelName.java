package dev.oarlock.hub.internal;

import java.util.Optional;

/** A repository on a hub. */
public record ModelName(String owner, String name) {
  private static final String OFFICIAL_OWNER = "PaddlePaddle";
  private static final String WORD = "\\w[\\w.+-]{0,95}";

  /** The families of PaddleX's picture models. Any other word is a path, even a mistyped one. */
  private static final String FAMILIES =
      "([a-z]+_){0,2}PP-|ch_(SVTRv2|RepSVTR)_|UVDoc|SLANe|PicoDet|RT-DETR|BlazeFace|LaTeX_OCR|UniMERNet"
          + "|ResNet\\d|MobileNetV\\d|MobileFaceNet|ConvNeXt_|FasterNet-|StarNet-|SwinTransformer_|CLIP_vit"
          + "|(Cascade-)?FasterRCNN-|CenterNet-|Co-D|DETR-|FCOS-|YOLO(X|v3)-"
          + "|Deeplabv3(_Plus)?-|OCRNet_|(Mask|Sea)Former_|SegFormer-";

  public static Optional<ModelName> parse(String text) {
    if (text.matches("hf:" + WORD + "/" + WORD)) {
      int slash = text.indexOf('/');
      return Optional.of(new ModelName(text.substring(3, slash), text.substring(slash + 1)));
    }
    return text.matches("(?=" + FAMILIES + ")(?!.*(\\.[a-zA-Z]+|_infer)$)" + WORD)
        ? Optional.of(new ModelName(OFFICIAL_OWNER, text))
        : Optional.empty();
  }

  public boolean isOfficial() {
    return owner.equals(OFFICIAL_OWNER);
  }

  public String repository() {
    return owner + "/" + name;
  }

  public String key() {
    return "hub/" + repository();
  }

  @Override
  public String toString() {
    return isOfficial() ? name : repository();
  }
}
