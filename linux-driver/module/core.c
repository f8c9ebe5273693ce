// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Binds to the SoC, finds out which cores it holds, and outlives it for its users' sake. */

#include <linux/bitfield.h>
#include <linux/clk.h>
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/property.h>
#include <linux/slab.h>
#include <linux/spinlock.h>

#include "driver.h"

#define PROFILE_COMPACT		1
#define PROFILE_FAST		2
#define STREAM_FORMAT_VERSION	1

/* One SoC holds all the cores, and there is one /dev/sha3. */
static struct sha3soc *bound_soc;
static DEFINE_SPINLOCK(bound_lock);

/* Returns a reference to the SoC, or NULL if none is bound. */
struct sha3soc *sha3soc_get(void)
{
	struct sha3soc *soc;

	spin_lock(&bound_lock);
	soc = bound_soc;
	if (soc)
		kref_get(&soc->ref);
	spin_unlock(&bound_lock);
	return soc;
}

static void free_soc(struct kref *ref)
{
	kfree(container_of(ref, struct sha3soc, ref));
}

void sha3soc_put(struct sha3soc *soc)
{
	kref_put(&soc->ref, free_soc);
}

/* Returns NULL if no core of that profile serves @algorithm, or if that is NULL. */
const struct sha3soc_service *sha3soc_find(struct sha3soc *soc,
					   const struct sha3soc_algorithm *algorithm,
					   enum sha3soc_profile profile)
{
	const struct sha3soc_service *service;

	for (service = soc->services; service < soc->services + soc->nr_services; service++) {
		if (service->algorithm == algorithm && service->slot->profile == profile)
			return service;
	}
	return NULL;
}

static int identify(struct sha3soc *soc)
{
	u32 id = readl(soc->regs + SHA3SOC_REG_ID);
	bool coherent = device_get_dma_attr(soc->dev) == DEV_DMA_COHERENT;
	u32 version;
	bool on_acp;

	if (id != SHA3SOC_ID_MAGIC_RESET)
		return dev_err_probe(soc->dev, -ENODEV,
				     "no sha3soc here (ID %#x); is its bitstream loaded?\n", id);

	version = FIELD_GET(SHA3SOC_CONFIG_VERSION, readl(soc->regs + SHA3SOC_REG_CONFIG));
	if (version != SHA3SOC_CONFIG_VERSION_RESET)
		return dev_err_probe(soc->dev, -ENODEV, "unknown register map, version %u\n",
				     version);

	/* The other mismatch only costs time. This one would hash stale data. */
	on_acp = readl(soc->regs + SHA3SOC_REG_PORT) & SHA3SOC_PORT_COHERENT;
	if (!on_acp && coherent)
		return dev_err_probe(soc->dev, -EINVAL,
				     "dma-coherent is set, but the DMA is on an HP port\n");

	soc->coherent = coherent;

	/* In that other mismatch, unmapping would discard what the ACP wrote into the caches. */
	soc->can_store = on_acp == coherent &&
			 readl(soc->regs + SHA3SOC_REG_STORES) & SHA3SOC_STORES_ENTRIES;
	return 0;
}

static void read_directory(struct sha3soc *soc)
{
	u32 list_entries = FIELD_GET(SHA3SOC_LISTS_MOST, readl(soc->regs + SHA3SOC_REG_LISTS));
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(soc->services); i++) {
		u32 entry = readl(soc->regs + SHA3SOC_REG_DIRECTORY_SERVICE(i));
		u32 index = FIELD_GET(SHA3SOC_DIRECTORY_SERVICE_SLOT, entry);
		u32 id = FIELD_GET(SHA3SOC_DIRECTORY_SERVICE_ALGORITHM, entry);
		const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
		enum sha3soc_profile profile;
		u32 core, code;

		if (!(entry & SHA3SOC_DIRECTORY_SERVICE_VALID) || index >= ARRAY_SIZE(soc->slots))
			break;

		core = readl(soc->regs + SHA3SOC_REG_DIRECTORY_SLOT(index));
		code = FIELD_GET(SHA3SOC_DIRECTORY_SLOT_PROFILE, core);
		profile = code == PROFILE_FAST ? SHA3SOC_FAST : SHA3SOC_COMPACT;
		if (!algorithm || !sha3soc_has_profile(algorithm, profile) ||
		    (code != PROFILE_FAST && code != PROFILE_COMPACT) ||
		    FIELD_GET(SHA3SOC_DIRECTORY_SLOT_VERSION, core) != STREAM_FORMAT_VERSION) {
			dev_warn(soc->dev, "algorithm %u in slot %u needs a newer driver\n",
				 id, index);
			continue;
		}

		soc->slots[index].profile = profile;
		if (profile == SHA3SOC_FAST && soc->can_store)
			soc->slots[index].list_entries = list_entries;
		soc->slots[index].overlaps = core & SHA3SOC_DIRECTORY_SLOT_OVERLAPS;
		soc->slots[index].chains = core & SHA3SOC_DIRECTORY_SLOT_CHAINS;
		soc->slots[index].derives = core & SHA3SOC_DIRECTORY_SLOT_DERIVES;
		soc->services[soc->nr_services].algorithm = algorithm;
		soc->services[soc->nr_services++].slot = &soc->slots[index];
	}
}

static void put_soc(void *soc)
{
	sha3soc_put(soc);
}

static struct sha3soc *devm_alloc_soc(struct device *dev)
{
	struct sha3soc *soc = kzalloc(sizeof(*soc), GFP_KERNEL);
	unsigned int i;

	if (!soc)
		return NULL;

	soc->dev = dev;
	kref_init(&soc->ref);
	mutex_init(&soc->lock);
	mutex_init(&soc->files_lock);
	INIT_LIST_HEAD(&soc->files);
	init_completion(&soc->interrupt);
	init_waitqueue_head(&soc->vacancy);
	for (i = 0; i < ARRAY_SIZE(soc->slots); i++)
		sha3soc_slot_init(soc, &soc->slots[i]);

	return devm_add_action_or_reset(dev, put_soc, soc) ? NULL : soc;
}

/* Waits for the turn under way, wipes the hardware and the files, and fails all users. */
static void withdraw(void *data)
{
	struct sha3soc *soc = data;
	unsigned int i;

	mutex_lock(&soc->lock);
	WRITE_ONCE(soc->gone, true);
	sha3soc_hw_reset(soc, SHA3SOC_RESET_EVERY);
	mutex_unlock(&soc->lock);

	for (i = 0; i < ARRAY_SIZE(soc->slots); i++)
		timer_delete_sync(&soc->slots[i].lease);
	wake_up(&soc->vacancy);
	sha3soc_wipe_files(soc);
}

static void unpublish(void *unused)
{
	spin_lock(&bound_lock);
	bound_soc = NULL;
	spin_unlock(&bound_lock);
}

static void deregister_file(void *unused)
{
	misc_deregister(&sha3soc_miscdev);
}

static int devm_publish(struct sha3soc *soc)
{
	struct device *dev = soc->dev;
	bool taken;
	int err;

	spin_lock(&bound_lock);
	taken = bound_soc;
	if (!taken)
		bound_soc = soc;
	spin_unlock(&bound_lock);
	if (taken)
		return dev_err_probe(dev, -EBUSY, "another sha3soc is bound already\n");

	err = devm_add_action_or_reset(dev, unpublish, NULL);
	if (err)
		return err;

	err = sha3soc_ahash_register(soc);
	if (err)
		return dev_err_probe(dev, err, "cannot register with the crypto API\n");

	sha3soc_miscdev.parent = dev;
	sha3soc_miscdev.minor = MISC_DYNAMIC_MINOR; /* an earlier binding left its own */
	err = misc_register(&sha3soc_miscdev) ?:
	      devm_add_action_or_reset(dev, deregister_file, NULL);
	if (err)
		return dev_err_probe(dev, err, "cannot create /dev/sha3\n");
	return 0;
}

static int sha3soc_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct resource *res;
	struct sha3soc *soc;
	int irq, err;

	soc = devm_alloc_soc(dev);
	if (!soc)
		return -ENOMEM;
	platform_set_drvdata(pdev, soc);

	soc->regs = devm_platform_get_and_ioremap_resource(pdev, 0, &res);
	if (IS_ERR(soc->regs))
		return PTR_ERR(soc->regs);
	if (resource_size(res) < SHA3SOC_REG_BYTES)
		return dev_err_probe(dev, -EINVAL, "reg is too short\n");

	/* Without its clock, the fabric would hang the bus at the first access. */
	soc->clk = devm_clk_get_enabled(dev, NULL);
	if (IS_ERR(soc->clk))
		return dev_err_probe(dev, PTR_ERR(soc->clk), "cannot enable the fabric's clock\n");

	err = identify(soc) ?: dma_set_mask_and_coherent(dev, DMA_BIT_MASK(32));
	if (err)
		return err;
	read_directory(soc);

	irq = platform_get_irq(pdev, 0);
	if (irq < 0)
		return irq;
	writel(0, soc->regs + SHA3SOC_REG_IRQ_ENABLE);
	err = devm_request_irq(dev, irq, sha3soc_hw_interrupt, 0, dev_name(dev), soc);
	if (err)
		return dev_err_probe(dev, err, "cannot request the interrupt\n");

	return sha3soc_hw_start(soc) ?: devm_add_action_or_reset(dev, withdraw, soc) ?:
	       sha3soc_selftest(soc) ?: devm_publish(soc);
}

static const struct of_device_id sha3soc_of_match[] = {
	{ .compatible = "sha3soc,sha3soc-1.0" },
	{ }
};
MODULE_DEVICE_TABLE(of, sha3soc_of_match);

static struct platform_driver sha3soc_driver = {
	.probe = sha3soc_probe,
	.driver = {
		.name = "sha3soc",
		.of_match_table = sha3soc_of_match,
		.dev_groups = sha3soc_groups,
	},
};

static int __init sha3soc_init(void)
{
	int err = sha3soc_ahash_module_init();

	if (err)
		return err;

	err = platform_driver_register(&sha3soc_driver);
	if (err)
		sha3soc_ahash_module_exit();
	return err;
}
module_init(sha3soc_init);

static void __exit sha3soc_exit(void)
{
	platform_driver_unregister(&sha3soc_driver);
	sha3soc_ahash_module_exit();
}
module_exit(sha3soc_exit);

MODULE_DESCRIPTION("SHA-3 cores in the fabric of a Zynq-7000");
MODULE_LICENSE("Dual MIT/GPL");
