package dev.oarlock.master.go.internal;

import dev.oarlock.master.TaskMaster;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Registers the {@link TaskMaster} service, if the bundle was built with its library. */
@Component(service = {})
public final class MasterService {
  private final GoMaster master = new GoMaster();
  private final Optional<ServiceRegistration<TaskMaster>> registration;

  @Activate
  public MasterService(BundleContext context) {
    registration =
        master.whyUnavailable().isPresent()
            ? Optional.empty()
            : Optional.of(context.registerService(TaskMaster.class, master, null));
  }

  /** Go would go on renewing the leases of clients that outlived their bundle. */
  @Deactivate
  void deactivate() {
    registration.ifPresent(ServiceRegistration::unregister);
    master.closeClients();
  }
}
