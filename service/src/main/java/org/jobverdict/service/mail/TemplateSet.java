package org.jobverdict.service.mail;

import java.util.List;

/** Beans by which features bring their default templates. */
public interface TemplateSet {
  List<Template> templates();
}
