"""The browser applies colour profiles as it decodes, so this name is needed only by a type annotation."""

ImageCmsTransform = object
